"""Requests to a platform stay on it, and end."""

import time

import pytest
from flask import redirect

from tutor.lti import addresses
from tutor.lti.addresses import PlatformRequests, Unreachable, origin_of


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://Learn.Example.edu:443/a?b=c", "https://learn.example.edu"),
        ("https://learn.example.edu:8443", "https://learn.example.edu:8443"),
        ("http://localhost:8000/keys", "http://localhost:8000"),
        ("http://learn.example.edu", None),
        ("https://learn.example.edu@elsewhere.example/", None),
        ("https://learn.example.edu\\.elsewhere.example/", None),
        ("https://learn.example.edu; script-src *", None),
        ("https://learn.example.edu/\n", None),
    ],
)
def test_only_plain_addresses_have_an_origin(url, origin):
    assert origin_of(url) == origin


def test_redirects_and_huge_or_late_replies_are_given_up_on(lms, monkeypatch):
    with PlatformRequests(lms.record) as requests:
        for reply, words in [(lambda: redirect("/token"), "redirected"), (lambda: "x" * 2**21, "too long")]:
            lms.interfere = reply
            with pytest.raises(Unreachable, match=words):
                requests.get(f"{lms.url}/keys")
        assert lms.calls == ["/keys", "/keys"]

        monkeypatch.setattr(addresses, "TIMEOUT_SECONDS", 0.1)
        lms.interfere = lambda: time.sleep(2)
        with pytest.raises(Unreachable, match="did not answer"):
            requests.get(f"{lms.url}/keys")
