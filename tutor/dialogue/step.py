"""A dialogue's steps, as pure functions: a state and an observation in, a state and a reply out."""

from tutor.dialogue.feedback import give_feedback
from tutor.dialogue.help import with_help
from tutor.dialogue.informing import answer, correct, warn_of_limit
from tutor.dialogue.judgement import judge
from tutor.dialogue.marked import announce_marks, with_marks
from tutor.dialogue.observation import Observation
from tutor.dialogue.progress import record
from tutor.dialogue.rules import RULES
from tutor.dialogue.state import NO_HISTORY, History, Reply, State
from tutor.dialogue.turn import Turn
from tutor.errors import TutorError
from tutor.script.model import Question, Settings


def opening(question: Question, history: History = NO_HISTORY) -> tuple[State, Reply]:
    reply = Reply(text=question.text, moves=("question",), rule="ask", reason="The dialogue begins.")
    return history.carried_into(State()), reply


def step(
    question: Question, settings: Settings, state: State, seen: Observation, history: History = NO_HISTORY
) -> tuple[State, Reply]:
    if state.done:
        raise TutorError("This question is finished. Start it again to practise.")
    question = with_help(question)
    before, state = state, with_marks(history.carried_into(state), history.marked)
    judged = judge(question, state, seen)
    turn = Turn(question, settings, history, seen, judged, record(question, state, seen, judged), state.offer)
    announce_marks(turn, before, state)
    feedback = give_feedback(turn)
    correct(turn)
    warn_of_limit(turn)
    answer(turn)
    rule = next(rule for rule in RULES if rule.applies(turn))
    rule.move(turn)
    state = turn.state
    ids = [each.id for each in question.expectations]
    return state, Reply(
        text=turn.text,
        feedback=feedback,
        moves=tuple(turn.moves),
        covered=tuple(key for key in ids if key in state.covered),
        told=tuple(key for key in ids if key in state.told),
        misconceptions=judged.misconceptions,
        compatibility=seen.assessment.compatibility,
        done=state.done,
        offer=state.offer.kind if state.offer else None,
        rule=rule.name,
        reason=rule.reason,
    )
