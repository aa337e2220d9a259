"""A dialogue's steps, as pure functions: a state and an observation in, a state and a reply out."""

from dataclasses import replace
from zlib import crc32

from tutor.dialogue.credit.effect import effect_of
from tutor.dialogue.credit.progress import record, with_marks
from tutor.dialogue.help import with_help
from tutor.dialogue.moves.feedback import give_feedback
from tutor.dialogue.moves.informing import announce_marks, answer, correct, warn_of_limit
from tutor.dialogue.moves.rules import RULES, MoveRule
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import NO_HISTORY, Feedback, History, Reply, State
from tutor.errors import TutorError
from tutor.script.model import Question, Settings

REWORDINGS = 3
"""This says how many ways of putting a reply are tried before the tutor apologises for repeating itself."""


def opening(question: Question, history: History = NO_HISTORY) -> tuple[State, Reply]:
    """Return the first state of a dialogue, and the question as the tutor's first reply."""
    reply = Reply(text=question.text, moves=("question",), rule="ask", reason="The dialogue begins.")
    return history.carried_into(State()), reply


def step(
    question: Question, settings: Settings, state: State, seen: Observation, history: History = NO_HISTORY
) -> tuple[State, Reply]:
    """Decide the tutor's reply to one observed turn, and return the new state with it.

    The function is pure and calls no matcher, so a stored observation replays its turn exactly.

    Example:
        >>> from tutor import Conversation
        >>> chat = Conversation("why-ram", matcher="lexical")
        >>> before = chat.step.state
        >>> reply = chat.say("RAM holds the programs that are running.")
        >>> settings, observation = chat.tutor.course.settings, chat.step.observation
        >>> step(chat.question, settings, before, observation) == (chat.step.state, reply)
        True
    """
    if state.done:
        raise TutorError("This question is finished. Start it again to practise.")
    question = with_help(question)
    before, state = state, with_marks(history.carried_into(state), history.marked)
    effect = effect_of(question, state, seen)
    blank = TutorTurn(
        question, settings, history, seen, effect, record(question, state, seen, effect), state.offer
    )
    # Other phrases are tried first, and then the tutor owns up to saying the same thing.
    for rewording in range(2 * REWORDINGS):
        turn = replace(blank, paragraphs=[[]], moves=[], rewording=rewording)
        if rewording >= REWORDINGS:
            turn.say("again")
        announce_marks(turn, before, state)
        feedback, rule = _reply(turn)
        checksum = crc32(turn.text.encode(errors="replace"))
        if checksum not in state.replies or rule.name == "repeat":
            break
    state = turn.state.model_copy(update={"replies": (*state.replies, checksum)})
    ids = [each.id for each in question.expectations]
    return state, Reply(
        text=turn.text,
        feedback=feedback,
        moves=tuple(turn.moves),
        covered=tuple(key for key in ids if key in state.covered),
        told=tuple(key for key in ids if key in state.told),
        misconceptions=effect.misconceptions,
        compatibility=seen.assessment.compatibility,
        done=state.done,
        offer=state.offer.kind if state.offer else None,
        rule=rule.name,
        reason=rule.reason,
    )


def _reply(turn: TutorTurn) -> tuple[Feedback | None, MoveRule]:
    feedback = give_feedback(turn)
    correct(turn)
    warn_of_limit(turn)
    answer(turn)
    rule = next(rule for rule in RULES if rule.applies(turn))
    rule.move(turn)
    return feedback, rule
