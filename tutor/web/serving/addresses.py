"""The names under which the site answers, and the one that it puts in links."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response

from tutor.settings import public_url

_WRONG_HOST = "This server does not answer under that name. Behind a proxy, set TUTOR_PUBLIC_URL.\n"


def _is_our_name(host: str, public_name: str | None) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or "localhost"
        return name in ("localhost", public_name) or ip_address(name).is_loopback
    except ValueError:
        return False


def register(app: Flask) -> None:
    public = urlsplit(public_url() or "")
    application = app.wsgi_app

    def addressed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Any web page can point its own name at 127.0.0.1, and then read a local server as its own.
        known = _is_our_name(environ.get("HTTP_HOST", ""), public.hostname)
        if app.config.get("LISTENS_ON_LOOPBACK") and not known:
            return Response(_WRONG_HOST, 400, mimetype="text/plain")(environ, start_response)
        if public.netloc:
            environ.update({"HTTP_HOST": public.netloc, "wsgi.url_scheme": public.scheme})
        return application(environ, start_response)

    app.wsgi_app = addressed  # type: ignore[method-assign]
