"""The protocol, against llama.cpp's own server. A model that is small enough for a test cannot grade."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import pytest
import requests
from pydantic import BaseModel

from tests.live import wait_for
from tutor.llm.client import Client
from tutor.llm.endpoint import Endpoint
from tutor.llm.errors import BadReply, RequestRefused
from tutor.matchers.llm.trial import try_out

KEY = "key-of-this-test"
QUESTION = [{"role": "user", "content": "What colour is a banana?"}]


class Colour(BaseModel):
    colour: Literal["xanthic", "cerulean"]


@pytest.fixture(scope="module")
def endpoint():
    program, model = shutil.which("llama-server"), os.environ.get("TUTOR_TEST_GGUF")
    if not (program and model):
        pytest.skip("It needs llama-server on the PATH, and a small model's file in TUTOR_TEST_GGUF")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --offline --api-key {KEY} -c 2048 -np 1 -t 1 --log-disable"
    server = subprocess.Popen([program, "-m", model, *options.split()])

    def is_ready():
        assert server.poll() is None, "llama-server has ended"
        with suppress(requests.ConnectionError):
            return requests.get(f"http://127.0.0.1:{port}/health", timeout=10).ok

    try:
        wait_for(is_ready)
        yield Endpoint(f"http://127.0.0.1:{port}/v1", "small", KEY)
    finally:
        server.kill()
        server.wait()


def test_the_server_follows_the_schema_and_counts_tokens(endpoint):
    reply = Client(endpoint).ask(QUESTION, Colour, fresh=True)
    assert reply.input_tokens > reply.output_tokens > 0


def test_grading_requests_get_replies_of_their_shape(endpoint):
    assert try_out(Client(endpoint)).usage.requests == 2


def test_a_wrong_key_a_cut_reply_and_too_long_a_request_are_each_explained(endpoint):
    with pytest.raises(RequestRefused, match="refused the key"):
        Client(replace(endpoint, key="wrong")).ask(QUESTION, Colour, fresh=True)
    with pytest.raises(BadReply, match="cut short"):
        Client(endpoint).ask(QUESTION, Colour, max_tokens=2)
    with pytest.raises(RequestRefused, match="context"):
        Client(endpoint).ask([{"role": "user", "content": "banana " * 5000}], Colour)
