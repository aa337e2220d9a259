"""The whole way against the code that Open edX runs. It is AGPL, so it is installed only on request."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from flask import request
from sqlalchemy import select

from tests.fixtures.classes import WHOLE_ANSWER
from tests.learning_platform import TERMS, form_in, key_pair
from tutor.lti.claims import SCORE_SCOPE


@pytest.fixture
def open_edx(lms, site):
    """Takes over the loopback platform's addresses."""
    django = pytest.importorskip("django", reason="pip install '.[open-edx]' adds Open edX's LTI code")
    from django.conf import settings

    if not settings.configured:
        apps = ["django.contrib.auth", "django.contrib.contenttypes", "config_models", "lti_consumer"]
        settings.configure(INSTALLED_APPS=apps, PLATFORM_NAME="Open edX", USE_TZ=True)
        django.setup()
    from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer
    from lti_consumer.lti_1p3.extensions.rest_framework.serializers import LtiAgsScoreSerializer

    consumer = LtiAdvantageConsumer(
        iss=lms.details["issuer"],
        lti_oidc_url=f"{site}/lti/login",
        lti_launch_url=f"{site}/lti/launch",
        client_id="client-1",
        deployment_id="deployment-1",
        rsa_key=key_pair(1)[0],
        rsa_key_id="key-1",
        redirect_uris=[f"{site}/lti/launch"],
        tool_keyset_url=f"{site}/lti/keys",
    )
    consumer.enable_deep_linking(f"{site}/lti/deep-link", lms.return_url)
    consumer.enable_ags(f"{lms.url}/columns", f"{lms.url}/columns/1")

    def answer():
        if request.path == "/keys":
            return consumer.get_public_keyset()
        if request.path == "/token":
            return consumer.access_token(request.form.to_dict())
        assert consumer.check_token(request.authorization.token, [SCORE_SCOPE])
        score = LtiAgsScoreSerializer(data=request.json)
        score.is_valid(raise_exception=True)
        lms.scores.append(score.validated_data)
        return {}

    lms.interfere = answer
    return consumer


def launch(consumer, visitor, role, message_type="LtiResourceLinkRequest"):
    from lti_consumer.data import Lti1p3LaunchData

    data = Lti1p3LaunchData(visitor.subject, role, "config", "block-1", message_type=message_type)
    url = consumer.prepare_preflight_url(data)
    while not url.startswith(visitor.lms.url):
        url = visitor.go(url, follow=False).location
    consumer.set_user_data(visitor.subject, role)
    consumer.set_resource_link_claim("block-1")
    consumer.set_context_claim("course-v1:School+CS1+2027", context_title="Computing")
    return visitor.go("/lti/launch", consumer.generate_launch_request(dict(parse_qsl(urlsplit(url).query))))


def test_a_link_is_picked_and_opened_and_its_grade_arrives(
    open_edx, lms, visit, course, installation, session, run_jobs
):
    from tutor.classroom.dialogues import begin_or_resume, take_turn
    from tutor.storage.models.classes import Assignment, Enrolment

    teacher = visit("teacher-1")
    picker = launch(open_edx, teacher, "instructor", "LtiDeepLinkingRequest").request.path
    _, fields = form_in(teacher.go(f"{picker}?course={course.slug}", TERMS))
    (link,) = open_edx.check_and_decode_deep_linking_token(fields["JWT"])
    open_edx.set_dl_content_launch_parameters(link["url"], link["custom"])

    assignment = session.scalars(select(Assignment)).one()
    assert launch(open_edx, visit("student-1"), "student").request.path == f"/assignments/{assignment.id}"
    student = session.scalars(select(Enrolment)).one().user
    dialogue = begin_or_resume(installation, session, student, assignment.course.published, "why-ram")
    take_turn(installation, session, dialogue, 1, WHOLE_ANSWER)

    teacher.press(launch(open_edx, teacher, "instructor"), "Release grades")
    run_jobs()
    assert [(each["user_id"], each["score_given"]) for each in lms.scores] == [("student-1", 50)]
