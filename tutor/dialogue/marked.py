"""Brings an instructor's marks into a dialogue that is still open."""

from collections.abc import Mapping

from tutor.dialogue.state import Outcome, State
from tutor.dialogue.turn import Turn


def with_marks(state: State, marked: Mapping[str, Outcome]) -> State:
    """An idea that was marked right is no longer asked for, and one that was marked wrong is open again.

    The first is kept out of `outcomes`, so that it opens again if the mark is undone.
    """
    refused = {key for key in state.covered if marked.get(key) == "told"}
    granted = [key for key, outcome in marked.items() if outcome != "told" and key not in state.covered]
    return state.model_copy(
        update={
            "granted": tuple(sorted(granted)),
            "outcomes": {key: outcome for key, outcome in state.outcomes.items() if key not in refused},
            "pending": None if state.pending and state.pending.expectation in granted else state.pending,
        }
    )


def announce_marks(turn: Turn, before: State, marked: State) -> None:
    if set(marked.granted) - set(before.granted):
        turn.say("marked right")
    if before.outcomes.keys() - marked.outcomes.keys():
        turn.say("marked wrong")
    turn.new_paragraph()
