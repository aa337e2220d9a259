"""How well one idea is remembered, by the FSRS model, given how it was earned each time that it came up."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler, State

from tutor.dialogue.state import Outcome

Strength = Literal["solid", "fading", "new"]

SOLID_FROM_DAYS = 7
"""An idea is solid once it is expected to last this long."""

# A prompt says all of an idea but a word, so meeting one does not show that the idea was remembered.
_RATINGS: dict[Outcome, Rating] = {"unaided": Rating.Good, "hint": Rating.Hard}
# The schedule is worked out afresh for every page, so it must have nothing random in it.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)


class Recall(NamedTuple):
    """This is one time that an idea came up: the day in the student's calendar, and the outcome."""

    day: date
    outcome: Outcome


class _MemoryState(NamedTuple):
    stability: float
    difficulty: float
    lasts_days: int
    """After this many days, the probability of recalling the idea has fallen to 90%."""


class Memory(NamedTuple):
    last_day: date
    state: _MemoryState

    @property
    def due(self) -> date:
        return self.last_day + timedelta(self.state.lasts_days)

    def strength(self, today: date) -> Strength:
        if self.due <= today:
            return "fading"
        return "solid" if self.state.lasts_days >= SOLID_FROM_DAYS else "new"

    def recall_probability(self, today: date) -> float:
        return _SCHEDULER.get_card_retrievability(_card(self.state), _ANY_DAY + (today - self.last_day))


def memory_after(recalls: Iterable[Recall]) -> Memory:
    """Work out the memory from one or more recalls, oldest first. Only the first of each day counts.

    >>> memory_after([Recall(date(2027, 3, 1), "unaided"), Recall(date(2027, 3, 3), "unaided")]).due
    datetime.date(2027, 3, 14)
    """
    first, *later = recalls
    last_day, state = first.day, _after(None, 0, first.outcome)
    for day, outcome in later:
        if day > last_day:
            last_day, state = day, _after(state, (day - last_day).days, outcome)
    return Memory(last_day, state)


@lru_cache(maxsize=2**15)  # A class has tens of thousands of recalls, but far fewer different histories.
def _after(state: _MemoryState | None, days: int, outcome: Outcome) -> _MemoryState:
    moment = _ANY_DAY + timedelta(days)
    card, _ = _SCHEDULER.review_card(_card(state), _RATINGS.get(outcome, Rating.Again), moment)
    assert card.stability is not None and card.difficulty is not None
    return _MemoryState(card.stability, card.difficulty, (card.due - moment).days)


def _card(state: _MemoryState | None) -> Card:
    """Make an FSRS card. It gets an id, because the library sleeps for a millisecond to make one."""
    if state is None:
        return Card(0)
    return Card(0, State.Review, stability=state.stability, difficulty=state.difficulty, last_review=_ANY_DAY)
