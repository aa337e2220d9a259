from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import BaseModel
from sqlalchemy import select

from tests.stand_in_model import HANG, KEY, Held
from tutor.classroom.language_model.budget import save_daily_budget, tokens_today
from tutor.classroom.language_model.clients import installed_client
from tutor.classroom.language_model.connection import save_endpoint
from tutor.llm.client import client_from_environment
from tutor.llm.errors import OverBudget, TooSlow
from tutor.privacy.erasure import commit_erasure
from tutor.settings import replies_cache_folder
from tutor.storage.models.llm import LlmReply


class Echo(BaseModel):
    words: str


def ask(client, text="hello"):
    return client.ask([{"role": "user", "content": text}], Echo)


def test_an_installation_has_no_model_until_one_is_set(installation):
    assert installed_client(installation.database) is None


def test_a_key_goes_only_to_the_address_that_it_was_given_for(installation, session, llm):
    def key_after_saving(url, key):
        save_endpoint(session, url, "other", key)
        session.commit()
        return installed_client(installation.database).endpoint.key

    assert installed_client(installation.database).endpoint.key == KEY
    assert key_after_saving(f"{llm.url}/a", None) == ""
    assert key_after_saving(f"{llm.url}/a", " secret ") == "secret"
    assert key_after_saving(f"{llm.url}/a/", None) == "secret"
    assert key_after_saving(f"{llm.url}/b", None) == ""


@pytest.mark.both_databases
def test_the_budget_stops_calls_but_not_the_cache(installation, session, llm):
    llm.always({"words": "hi"})
    save_daily_budget(session, 200)
    session.commit()
    client = installed_client(installation.database)
    ask(client, "a"), ask(client, "b")
    with pytest.raises(OverBudget, match="200 tokens"):
        ask(client, "c")
    assert ask(client, "a").cached
    assert (tokens_today(session), len(llm.requests)) == (240, 2)


def test_a_call_that_is_given_up_on_counts_against_the_budget(installation, session, llm):
    llm.always(HANG)
    with pytest.raises(TooSlow):
        installed_client(installation.database).ask(
            [{"role": "user", "content": "word " * 800}], Echo, seconds=0.2
        )
    assert tokens_today(session) >= 1000


def test_erasure_empties_both_caches_even_of_a_call_under_way(installation, session, llm):
    clients = installed_client(installation.database), client_from_environment()
    llm.always({"words": "my own words"})
    for client in clients:
        ask(client)
    llm.always(Held({"words": "my own words"}))
    with ThreadPoolExecutor() as pool:
        calls = [pool.submit(ask, client, "later") for client in clients]
        llm.wait_for(4)
        commit_erasure(session)
        llm.release()
        assert all(each.result() for each in calls)
    assert not session.scalars(select(LlmReply)).all()
    assert not replies_cache_folder().exists()


def test_a_bad_reply_is_not_sent_back_once_the_budget_is_spent(installation, session, llm):
    save_daily_budget(session, 100)
    session.commit()
    with pytest.raises(OverBudget):
        ask(installed_client(installation.database))
    assert len(llm.requests) == 1
