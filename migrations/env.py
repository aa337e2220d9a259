"""Runs migrations on the connection that `tutor.storage.schema` hands over."""

from typing import Literal

from alembic import context

from tutor.storage.models.base import Base, UtcDateTime


def _render(kind: str, item: object, _: object) -> str | Literal[False]:
    """Write our own column type as the plain one under it, so that a migration imports no model."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=_render,
)
with context.begin_transaction():
    context.run_migrations()
