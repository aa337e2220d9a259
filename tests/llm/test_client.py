import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import BaseModel

from tests.stand_in_model import (
    DROP,
    HANG,
    KEY,
    RUBBISH,
    TRICKLE,
    Held,
    Raw,
    StandInModel,
    completion,
    rate_limit,
    refusal,
)
from tutor.errors import TutorError
from tutor.llm.client import client_from_environment
from tutor.llm.errors import BadReply, RequestRefused, Unavailable
from tutor.llm.replies import read_reply


class Sum(BaseModel):
    total: int


FOUR = {"total": 4}


def ask(text="2 + 2?", **options):
    return client_from_environment().ask([{"role": "user", "content": text}], Sum, **options)


def test_there_is_no_default_address():
    assert client_from_environment() is None


def test_a_reply_is_validated_counted_and_kept(llm):
    llm.will(FOUR, {"total": 5})
    first, again = ask(), ask()
    assert (first.value.total, first.input_tokens, first.output_tokens, first.cached) == (4, 100, 20, False)
    assert (again.value, again.seconds, again.cached) == (first.value, first.seconds, True)
    [request] = llm.requests
    assert request["response_format"]["json_schema"]["schema"] == Sum.model_json_schema()
    assert '"total"' in request["messages"][0]["content"]
    assert llm.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert ask(fresh=True).value.total == ask().value.total == 5


def test_a_bad_reply_is_sent_back_with_its_fault(llm):
    llm.will({"total": "four"}, FOUR)
    assert ask().input_tokens == 200
    assert "total: Input should be a valid integer" in llm.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("reply", "error", "words", "calls"),
    [
        (refusal(401, f"Incorrect key {KEY}"), RequestRefused, "refused the key", 1),
        (refusal(400, f"No credit for '{KEY}'."), RequestRefused, "No credit for [key]", 1),
        (refusal(402, f"No credit for sk-***{KEY[-4:]}"), RequestRefused, "No credit for [key]", 1),
        (refusal(404, "No such model."), RequestRefused, "No such model", 1),
        (rate_limit(), Unavailable, "limiting the rate", 4),
        (rate_limit(3600), Unavailable, "limiting the rate", 1),
        (rate_limit("Fri, 31 Dec 2100 23:59:59 GMT"), Unavailable, "limiting the rate", 1),
        (Raw(503, b"<html>"), Unavailable, "HTTP 503", 4),
        (DROP, Unavailable, "cannot be reached", 1),
        (RUBBISH, BadReply, "no JSON", 2),
        (completion(None), BadReply, "no JSON", 2),
        (completion('{"tot', "length"), BadReply, "cut short", 1),
        (Raw(200, b"<html>"), BadReply, "not a chat completion", 1),
        (Raw(200, {"choices": []}), BadReply, "not a chat completion", 1),
        (Raw(200, b" " * 5 * 2**20), BadReply, "larger than", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_says_why_without_the_key_and_is_not_kept(llm, reply, error, words, calls):
    llm.always(reply)
    with pytest.raises(error) as caught:
        ask()
    assert words in str(caught.value)
    assert KEY[-4:] not in "".join(traceback.format_exception(caught.value))
    assert len(llm.requests) == calls
    llm.always(FOUR)
    assert not ask().cached


@pytest.mark.parametrize("reply", [HANG, TRICKLE])
def test_a_slow_endpoint_is_given_up_on(llm, reply):
    llm.always(reply)
    began = time.monotonic()
    with pytest.raises(Unavailable, match="in time"):
        ask(seconds=0.3)
    assert time.monotonic() - began < 3


def test_a_rate_limit_is_waited_out(llm):
    llm.will(rate_limit(0.3), FOUR)
    assert ask().seconds >= 0.3


def test_a_redirect_is_not_followed(llm):
    elsewhere = StandInModel()
    llm.always(Raw(307, headers={"Location": f"{elsewhere.url}/chat/completions"}))
    with pytest.raises(RequestRefused, match="redirects"):
        ask()
    elsewhere.stop()
    assert not elsewhere.requests


def test_parameters_that_a_server_refuses_are_left_out(llm):
    complaints = "Use max_completion_tokens.", "temperature must be 1", "response_format is unknown"
    llm.will(*(refusal(400, each) for each in complaints), FOUR)
    assert ask().value.total == 4
    assert set(llm.requests[-1]) == {"model", "messages", "max_completion_tokens"}


def test_tokens_are_estimated_where_the_server_counts_none(llm):
    llm.will(Raw(200, {"choices": [{"message": {"content": '{"total": 4}'}}]}))
    assert ask("x" * 4000).input_tokens > 1000


def test_calls_at_once_are_capped(llm, monkeypatch):
    monkeypatch.setenv("TUTOR_LLM_AT_ONCE", "2")
    llm.always(Held(FOUR))
    with ThreadPoolExecutor() as pool:
        calls = [pool.submit(ask, text) for text in "abc"]
        llm.wait_for(2)
        with pytest.raises(Unavailable, match="busy"):
            ask(seconds=0.2)
        assert len(llm.requests) == 2
        llm.release()
        assert [each.result().value.total for each in calls] == [4, 4, 4]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "localhost/v1"),
        ("URL", f"http://me:{KEY}@127.0.0.1/v1"),
        ("URL", f"http://127.0.0.1/v1?key={KEY}"),
        ("KEY", f"{KEY}\nmore"),
        ("MODEL", ""),
        ("AT_ONCE", "many"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(llm, monkeypatch, name, value):
    monkeypatch.setenv(f"TUTOR_LLM_{name}", value)
    with pytest.raises(TutorError, match=f"TUTOR_LLM_{name}") as caught:
        client_from_environment()
    assert KEY not in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        'Here you are:\n```json\n{\n  "total": 4\n}\n```\nTell me if {this} helps!',
        '<think>Perhaps {"total": 500000}?</think>{"total": 4}',
        'In the form {"total":0}: {"total": 4, "note": "a } and a\nline break"}',
        'The schema was {"type": "object", "title": "Sum"}, so: {"total": 4}',
        'Like {"total": ...}, so {"total": 4}',
    ],
)
def test_json_is_found_among_chatter(text):
    assert read_reply(text, Sum).total == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no JSON"),
        ('{"parts": [{"total": 1},\n{"total": 2}, {"tot', "cut short at line 2"),
        ('{"sum": 4}', "total: Field required"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=["empty", "cut", "shape", "deep"],
)
def test_a_reply_without_the_json_names_the_fault(text, words):
    with pytest.raises(BadReply, match=words):
        read_reply(text, Sum)
