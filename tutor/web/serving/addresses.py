"""The names under which the site answers, the one that it puts in links, and the caller's address."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response

from tutor.settings import public_url, trusted_proxy

_WRONG_HOST = "This server does not answer under that name. Behind a proxy, set TUTOR_PUBLIC_URL.\n"


def _is_our_name(host: str, public_name: str | None) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or "localhost"
        return name in ("localhost", public_name) or ip_address(name).is_loopback
    except ValueError:
        return False


def _forwarded_address(header: str) -> str:
    """Return the header's last address, which the proxy wrote itself, without any port."""
    last = header.rpartition(",")[2].strip()
    if last.startswith("["):
        return last[1:].partition("]")[0]
    return last.partition(":")[0] if last.count(":") == 1 else last


def register(app: Flask) -> None:
    public = urlsplit(public_url() or "")
    application, proxy = app.wsgi_app, trusted_proxy()

    def addressed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Any web page can point its own name at 127.0.0.1, and then read a local server as its own.
        known = _is_our_name(environ.get("HTTP_HOST", ""), public.hostname)
        if app.config.get("LISTENS_ON_LOOPBACK") and not known:
            return Response(_WRONG_HOST, 400, mimetype="text/plain")(environ, start_response)
        if public.netloc:
            environ.update({"HTTP_HOST": public.netloc, "wsgi.url_scheme": public.scheme})
        forwarded = _forwarded_address(environ.get("HTTP_X_FORWARDED_FOR", ""))
        if forwarded and proxy and proxy in ("*", environ.get("REMOTE_ADDR")):
            environ["REMOTE_ADDR"] = forwarded
        return application(environ, start_response)

    app.wsgi_app = addressed  # type: ignore[method-assign]
