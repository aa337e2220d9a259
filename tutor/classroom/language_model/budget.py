"""The daily budget of tokens, and the shares of it that keep one caller from spending it all."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.llm.errors import OverBudget
from tutor.storage.database import insert_if_absent
from tutor.storage.limit_counts import add_to_count, current_count
from tutor.storage.models.base import now
from tutor.storage.models.llm import LlmUse
from tutor.storage.stored_settings import save_setting, stored_setting

DAILY_TOKENS = 2_000_000
DAYS_OF_USE_SHOWN = 14
_BUDGET_SETTING = "llm_daily_tokens"


@dataclass(frozen=True)
class BudgetShare:
    """This is the most that one person, or one kind of caller, may spend of a day's budget."""

    key: str
    fraction: float
    spender: str
    """A refusal names those who spend the share in these words."""


class ShareSpent(OverBudget):
    """A caller has spent their share of the day's tokens. Other callers may still have some."""


GUESTS_SHARE = BudgetShare("tokens of guests", 0.25, "guests")
"""Guests have one share between them, because anyone can become a new guest at any time."""
OUTSIDE_CLASSES_SHARE = BudgetShare("tokens outside classes", 0.75, "work outside classes")
LEARNER_FRACTION = 0.05


def learners_share(user_id: int) -> BudgetShare:
    return BudgetShare(f"tokens of user {user_id}", LEARNER_FRACTION, "one learner")


def daily_budget(session: Session) -> int:
    return int(stored_setting(session, _BUDGET_SETTING) or DAILY_TOKENS)


def save_daily_budget(session: Session, tokens: int) -> None:
    save_setting(session, _BUDGET_SETTING, str(tokens))


def tokens_today(session: Session) -> int:
    used = select(LlmUse.input_tokens + LlmUse.output_tokens).where(LlmUse.day == now().date())
    return session.scalar(used) or 0


def recent_use(session: Session) -> Sequence[LlmUse]:
    return session.scalars(select(LlmUse).order_by(LlmUse.day.desc()).limit(DAYS_OF_USE_SHOWN)).all()


def refuse_if_spent(session: Session, shares: Sequence[BudgetShare]) -> None:
    budget = daily_budget(session)
    renewal = "It starts again at midnight UTC, and an admin can raise the budget."
    if tokens_today(session) >= budget:
        raise OverBudget(f"The language model's budget of {budget:,} tokens a day is spent. {renewal}")
    for share in shares:
        if current_count(session, share.key) >= share.fraction * budget:
            raise ShareSpent(
                f"The {share.fraction:.0%} of the language model's daily budget that is open to"
                f" {share.spender} is spent. {renewal}"
            )


def record_call(
    session: Session, shares: Sequence[BudgetShare], input_tokens: int, output_tokens: int
) -> None:
    today = now().date()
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
    midnight = datetime.combine(today + timedelta(days=1), time(), UTC)
    for share in shares:
        add_to_count(session, share.key, input_tokens + output_tokens, midnight)
