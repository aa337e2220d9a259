"""A learning platform. `lti1p3platform`, which the tutor does not use, makes and checks its messages."""

import itertools
import json
import threading
from functools import cache
from urllib.parse import parse_qsl, urljoin, urlsplit

import jwt
from bs4 import BeautifulSoup
from flask import Flask, render_template_string, request
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService
from werkzeug.serving import make_server

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBER = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
TERMS = {"title": "Week 1", "question": ["why-ram", "byte"], "retries": "first"}

_PAGE = '<!doctype html><html lang="en"><title>Platform</title>'
_FORM = """<form method="post" action="{{ action }}">
{% for name, value in fields.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}
</form><script>document.forms[0].submit()</script>"""


@cache
def key_pair(number):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(True, None).decode(), key.export_to_pem().decode()


class _Incoming(Request):
    def build_metadata(self, incoming):
        return {
            "method": incoming.method,
            "get_data": incoming.args.to_dict(),
            "form_data": incoming.form.to_dict(),
            "headers": incoming.headers,
            "json": incoming.get_json(silent=True),
        }


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, data):
        return render_template_string(_PAGE + _FORM, action=data.pop("launch_url"), fields=data)


class _Gradebook(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def update_score(self, column, score):
        scores = self.platform_config.scores
        earlier = [each for each in scores if (each["column"], each["userId"]) == (column, score["userId"])]
        if earlier and earlier[-1]["timestamp"] >= score["timestamp"]:
            return UpdateScoreStatus.OLD_TIMESTAMP
        scores.append(score | {"column": column})
        return UpdateScoreStatus.SUCCESS


class LearningPlatform(LTI1P3PlatformConfAbstract):
    """It is at `localhost` and the tutor at 127.0.0.1, which a browser takes for different sites."""

    def init_platform_config(self):
        self.links, self.scores, self.calls, self.launches = [], [], [], {}
        self.submissions = []
        """What came in Canvas's extension of each score."""
        self.interfere = lambda: None
        """May answer a request in the platform's place."""
        self._hints = itertools.count(1)

    def __init__(self, tool):
        super().__init__()
        app = Flask(__name__)
        app.before_request(lambda: self.calls.append(request.path) or self.interfere())
        for path, view in {
            "/course/<hint>": self._course,
            "/start/<hint>": self._start,
            "/auth": self._authenticate,
            "/keys": self.get_jwks,
            "/token": self._token,
            "/return": self._return,
            "/columns/<column>/scores": self._score,
        }.items():
            app.add_url_rule(path, view_func=view, methods=["GET", "POST"])
        self.client = app.test_client()
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        self.url = f"http://localhost:{self._server.port}"
        self.return_url = f"{self.url}/return"
        self._registration = (
            Registration()
            .set_iss("https://platform.example")
            .set_client_id("client-1")
            .set_deployment_id("deployment-1")
            .set_oidc_login_url(f"{tool}/lti/login")
            .set_launch_url(f"{tool}/lti/launch")
            .set_deeplink_launch_url(f"{tool}/lti/deep-link")
            .set_tool_key_set_url(f"{tool}/lti/keys")
        )
        self.use_key(1)
        self.details = {
            "name": "Campus",
            "issuer": "https://platform.example",
            "client_id": "client-1",
            "deployment_ids": "deployment-1",
            "login_url": f"{self.url}/auth",
            "token_url": f"{self.url}/token",
            "keys_url": f"{self.url}/keys",
        }

    def get_registration_by_params(self):
        return self._registration

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def use_key(self, number):
        private, public = key_pair(number)
        self._registration.set_platform_private_key(private).set_platform_public_key(public)

    def grades(self):
        return {each["userId"]: each.get("scoreGiven") for each in self.scores}

    def plan(self, subject, roles, link=None, context="course-1", claims=None, life=300):
        """The hint for one launch: of this link, or else for deep linking."""
        hint = str(next(self._hints))
        roles = [each if ":" in each else MEMBER + each for each in roles]
        self.launches[hint] = subject, roles, link, context, claims or {}, life
        return hint

    def login_url(self, hint):
        subject, _, link, *_ = self.launches[hint]
        login = _Login(None, self)
        login.set_lti_message_hint(hint)
        return (login if link else login.set_deeplinking_launch_url()).initiate_login(subject)

    def _course(self, hint):
        return f'{_PAGE}<iframe title="Tool" src="/start/{hint}" width="900" height="650"></iframe>'

    def _start(self, hint):
        action, _, query = self.login_url(hint).partition("?")
        return render_template_string(_PAGE + _FORM, action=action, fields=dict(parse_qsl(query)))

    def _authenticate(self):
        assert request.args["redirect_uri"] == self._registration.get_launch_url()
        # Like some real platforms, it signs each launch only once.
        subject, roles, link, context, claims, life = self.launches.pop(request.args["lti_message_hint"])
        assert request.args["login_hint"] == subject
        launch = _Launch(_Incoming(request), self).set_id_token_expiration(life)
        launch.set_user_data(subject, roles, subject)
        launch.set_launch_context_claim(context, context_title=f"Computing {context}")
        if link:
            launch.set_resource_link_claim(link["id"], title=link.get("title"))
            launch.set_custom_parameters_claim(link.get("custom", {}))
            if "lineItem" in link:
                column = link.get("column", f"{self.url}/columns/{link['id']}?type=1")
                launch.set_ags(f"{self.url}/columns", column)
        else:
            launch.set_dl(self.return_url, extra_data="opaque")
        launch.set_extra_claims(claims)
        return launch.lti_launch()

    def _token(self):
        assertion = jwt.decode(request.form["client_assertion"], options={"verify_signature": False})
        assert (assertion["sub"], assertion["aud"]) == ("client-1", f"{self.url}/token")
        return self.get_access_token(request.form)

    def _return(self):
        (item,) = self.validate_deeplinking_resp(request.form)
        message = self._jwt["body"]
        assert (message["iss"], message["aud"]) == ("client-1", [self.details["issuer"]])
        assert message[f"{CORE}deployment_id"] == "deployment-1"
        assert message["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
        self.links.append(item | {"id": f"link-{len(self.links) + 1}"})
        return render_template_string(_PAGE + "<h1>Added {{ title }}</h1>", title=item["title"])

    def _score(self, column):
        assert (request.mimetype, request.args["type"]) == ("application/vnd.ims.lis.v1.score+json", "1")
        self.submissions.append(request.json.pop("https://canvas.instructure.com/lti/submission"))
        gradebook = _Gradebook(_Incoming(request), self, f"{self.url}/columns")
        reply = gradebook.handle_resp(gradebook.handle_update_score, line_item_id=column)
        return json.dumps(reply.result), reply.code


def form_in(response):
    """The address and the filled fields of the page's first form."""
    form = BeautifulSoup(response.text, "lxml").main or BeautifulSoup(response.text, "lxml")
    fields = {each["name"]: each["value"] for each in form.form.select("input[type=hidden]")}
    return form.form.get("action"), fields


class Visitor:
    """Does what a browser would, without one."""

    def __init__(self, client, site, lms, subject, roles, claims):
        self.client, self.site, self.lms = client, site, lms
        self.subject, self.roles, self.claims = subject, roles, claims

    def go(self, url, data=None, dest="document", follow=True):
        return self.client.open(
            urljoin(self.site, url),
            method="GET" if data is None else "POST",
            data=data,
            headers={"Sec-Fetch-Dest": dest},
            follow_redirects=follow,
        )

    def signed(self, link=None, claims=None, **how):
        """The fields that the platform would post."""
        hint = self.lms.plan(self.subject, self.roles, link, claims=self.claims | (claims or {}), **how)
        url = self.lms.login_url(hint)
        while not url.startswith(self.lms.url):
            url = self.go(url, follow=False).location
        return form_in(self.lms.client.get(f"/auth?{urlsplit(url).query}"))[1]

    def launch(self, link=None, **how):
        return self.go("/lti/launch", self.signed(link, **how))

    def add_link(self, slug, context="course-1", **terms):
        picker = self.launch(context=context).request.path
        action, fields = form_in(self.go(f"{picker}?course={slug}", TERMS | terms))
        assert self.lms.client.post(urlsplit(action).path, data=fields).status_code == 200
        return self.lms.links[-1]

    def press(self, page, label):
        """Send the form that has this button."""
        buttons = BeautifulSoup(page.text, "lxml").select("form button")
        form = next(each for each in buttons if each.text.strip() == label).find_parent("form")
        fields = {each["name"]: each["value"] for each in form.select("input[type=hidden]")}
        return self.go(form.get("action") or page.request.path, fields)
