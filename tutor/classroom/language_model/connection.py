"""The endpoint that an admin has saved or the environment names, and the host of which students were told."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from tutor.llm.endpoint import AT_ONCE, Endpoint, base_url, endpoint_from_environment
from tutor.storage.models.base import now
from tutor.storage.models.llm import KEY_SETTING, AdvisedCourse
from tutor.storage.models.system import Setting
from tutor.storage.stored_settings import save_setting, stored_setting

_URL, _MODEL, _KEY, _AT_ONCE = _ENDPOINT = "llm_url", "llm_model", KEY_SETTING, "llm_at_once"
_ANNOUNCED_HOST = "llm_announced_host"


def endpoint_in_use(session: Session) -> Endpoint | None:
    return saved_endpoint(session) or endpoint_from_environment()


def saved_endpoint(session: Session) -> Endpoint | None:
    saved = dict(session.execute(select(Setting.key, Setting.value).where(Setting.key.in_(_ENDPOINT))).all())
    if _URL not in saved:
        return None
    return Endpoint(saved[_URL], saved[_MODEL], saved.get(_KEY, ""), int(saved[_AT_ONCE]))


def save_endpoint(session: Session, url: str, model: str, key: str | None, at_once: int = AT_ONCE) -> None:
    """If `key` is None, the saved key is kept, but only for the address that it was given for."""
    url = base_url(url)
    if key is None:
        saved = saved_endpoint(session)
        key = saved.key if saved and saved.url == url else ""
    endpoint = Endpoint(url, model.strip(), key.strip(), at_once)
    values = endpoint.url, endpoint.model, endpoint.key, str(at_once)
    for name, value in zip(_ENDPOINT, values, strict=True):
        save_setting(session, name, value)
    announce_host(session)


def remove_endpoint(session: Session) -> None:
    session.execute(delete(Setting).where(Setting.key.in_(_ENDPOINT)))
    announce_host(session)


def announce_host(session: Session) -> None:
    """Record the host that dialogues will name to their students from now on.

    If it is a new host, the dialogues that have already begun are sent nowhere, since they named another. A
    server calls this when it starts, because its environment may have changed.
    """
    endpoint = endpoint_in_use(session)
    host, announced = endpoint.host if endpoint else "", stored_setting(session, _ANNOUNCED_HOST)
    if host != announced:
        save_setting(session, _ANNOUNCED_HOST, host)
        if announced is not None:  # Release 0.3.0 recorded no host, and its dialogues go on as before.
            session.execute(update(AdvisedCourse).values(since=now()))


def announced_endpoint(session: Session) -> Endpoint | None:
    """Return the endpoint in use, unless the environment names a host that students were not told of."""
    endpoint = endpoint_in_use(session)
    return (
        endpoint if endpoint and stored_setting(session, _ANNOUNCED_HOST) in (None, endpoint.host) else None
    )
