"""An installation's language model: the admin's settings, the daily budget and the cache of replies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.llm.client import Client
from tutor.llm.endpoint import AT_ONCE, Endpoint, base_url, endpoint_from_environment
from tutor.llm.errors import LlmError, OverBudget
from tutor.storage.database import Database, insert_if_absent
from tutor.storage.models.base import now
from tutor.storage.models.llm import KEY_SETTING, AdvisedCourse, LlmReply, LlmUse
from tutor.storage.models.system import Setting

DAILY_TOKENS = 2_000_000
DAYS_SHOWN = 14
_URL, _MODEL, _KEY, _AT_ONCE = _ENDPOINT = "llm_url", "llm_model", KEY_SETTING, "llm_at_once"
_BUDGET = "llm_daily_tokens"


def installed_client(database: Database) -> Client | None:
    """A client for the admin's endpoint, or else the environment's, or None if there is neither.

    Settings can change at any time, so get one for each piece of work.
    """
    with database.reading() as session:
        endpoint = endpoint_in_use(session)
    return client_for(database, endpoint) if endpoint else None


def client_for(database: Database, endpoint: Endpoint, dialogue_id: int | None = None) -> Client:
    """Its replies are erased with the dialogue, if one is named."""
    return Client(endpoint, _StoredLedger(database, dialogue_id))


def endpoint_in_use(session: Session) -> Endpoint | None:
    return saved_endpoint(session) or endpoint_from_environment()


def saved_endpoint(session: Session) -> Endpoint | None:
    saved = dict(session.execute(select(Setting.key, Setting.value).where(Setting.key.in_(_ENDPOINT))).all())
    if _URL not in saved:
        return None
    return Endpoint(saved[_URL], saved[_MODEL], saved.get(_KEY, ""), int(saved[_AT_ONCE]))


def save_endpoint(session: Session, url: str, model: str, key: str | None, at_once: int = AT_ONCE) -> None:
    """With None for the key, the saved one stays, but only if the address does: it is for no other."""
    url = base_url(url)
    if key is None:
        saved = saved_endpoint(session)
        key = saved.key if saved and saved.url == url else ""
    endpoint = Endpoint(url, model.strip(), key.strip(), at_once)
    values = endpoint.url, endpoint.model, endpoint.key, str(at_once)
    with _changing_endpoint(session):
        for name, value in zip(_ENDPOINT, values, strict=True):
            _save(session, name, value)


def remove_endpoint(session: Session) -> None:
    with _changing_endpoint(session):
        session.execute(delete(Setting).where(Setting.key.in_(_ENDPOINT)))


@contextmanager
def _changing_endpoint(session: Session) -> Iterator[None]:
    """Dialogues that have begun told their students of the old host, or of none, so they go to no other."""
    before = endpoint_in_use(session)
    yield
    after = endpoint_in_use(session)
    if after and not (before and before.host == after.host):
        session.execute(update(AdvisedCourse).values(since=now()))


def daily_budget(session: Session) -> int:
    return int(session.scalar(select(Setting.value).filter_by(key=_BUDGET)) or DAILY_TOKENS)


def save_daily_budget(session: Session, tokens: int) -> None:
    _save(session, _BUDGET, str(tokens))


def tokens_today(session: Session) -> int:
    used = select(LlmUse.input_tokens + LlmUse.output_tokens).where(LlmUse.day == now().date())
    return session.scalar(used) or 0


def recent_use(session: Session) -> Sequence[LlmUse]:
    return session.scalars(select(LlmUse).order_by(LlmUse.day.desc()).limit(DAYS_SHOWN)).all()


def _save(session: Session, name: str, value: str) -> None:
    insert_if_absent(session, Setting, key=name, value=value)
    session.execute(update(Setting).filter_by(key=name).values(value=value))


@dataclass(frozen=True)
class _StoredLedger:
    """Each step is a short transaction of its own, so none is open while the model is waited for."""

    database: Database
    dialogue_id: int | None

    def recall(self, digest: str) -> str | None:
        with self.database.reading() as session:
            return session.scalar(select(LlmReply.reply).filter_by(digest=digest))

    def check_budget(self) -> None:
        with self.database.reading() as session:
            if tokens_today(session) >= (budget := daily_budget(session)):
                raise OverBudget(
                    f"The language model's budget of {budget:,} tokens a day is spent. It starts again at"
                    " midnight UTC, and an admin can raise it."
                )

    def reserve(self, digest: str) -> None:
        with self.database.writing() as session:
            try:
                insert_if_absent(session, LlmReply, digest=digest, dialogue_id=self.dialogue_id)
            except IntegrityError:
                raise LlmError("The dialogue has been erased, so nothing was sent.") from None

    def keep(self, digest: str, reply: str) -> None:
        with self.database.writing() as session:
            session.execute(update(LlmReply).filter_by(digest=digest).values(reply=reply))

    def spend(self, input_tokens: int, output_tokens: int) -> None:
        today = now().date()
        with self.database.writing() as session:
            insert_if_absent(session, LlmUse, day=today)
            session.execute(
                update(LlmUse)
                .filter_by(day=today)
                .values(
                    calls=LlmUse.calls + 1,
                    input_tokens=LlmUse.input_tokens + input_tokens,
                    output_tokens=LlmUse.output_tokens + output_tokens,
                )
            )
