"""What the tutor owes the student before it moves on: a correction, or the answer to their question."""

from collections.abc import Sequence

from tutor.dialogue.cues import is_closed_question
from tutor.dialogue.moves.offers import propose
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.observation import CoursePassage
from tutor.dialogue.planning import turn_limit
from tutor.dialogue.state import LADDER, Help, State, TutorOffer
from tutor.dialogue.wording import plain, quoted
from tutor.text.english.conversation import ASKING_ABOUT_THE_TASK
from tutor.text.speech_acts.asides import topic_of_question, words_asked_about
from tutor.text.terms import all_stems, stems

TURNS_OF_WARNING = 3
_WORDS_OF_ASKING = all_stems(ASKING_ABOUT_THE_TASK)


def correct(turn: TutorTurn) -> None:
    """Correct each misconception that the turn shows, and count what the corrections give away."""
    for misconception in turn.question.misconceptions:
        if misconception.id not in turn.effect.misconceptions:
            continue
        turn.make("correction")
        if misconception.correction:
            if misconception.id in turn.state.corrected:
                turn.say("remember")
            turn.teach(misconception.correction)
            turn.give_away_stated(misconception.correction)
        else:
            turn.say("no correction")
        turn.update(corrected=(*turn.state.corrected, misconception.id))
        turn.new_paragraph()
    turn.point_to(turn.seen.corrections_point_to + (() if turn.seen.passage else turn.seen.points_to))


def warn_of_limit(turn: TutorTurn) -> None:
    if turn.left and turn_limit(turn.question) - turn.state.turns == TURNS_OF_WARNING:
        turn.say("few turns left", count=TURNS_OF_WARNING)


def answer(turn: TutorTurn) -> None:
    """Answer the student's question, or say why not."""
    passage = turn.seen.passage
    if passage:
        share(turn, passage, turn.seen.gives_away, turn.seen.points_to)
    elif turn.effect.asked:
        asked = turn.seen.probe or turn.asked
        term = words_asked_about(asked)
        turn.say(why_unanswered(turn), asked=quoted(asked), term=f"“{quoted(term)}”" if term else "that")
        if not turn.seen.withheld:
            turn.make("answer")


def why_unanswered(turn: TutorTurn) -> str:
    """Return the phrase for a question that no passage answers."""
    if turn.seen.probe:
        return "probe"
    if turn.seen.withheld:
        asked = [act.text for act in turn.seen.assessment.acts if act.kind == "question"]
        return "proposed" if any(map(is_closed_question, asked)) else "withheld"
    if topic := topic_of_question(turn.asked):
        return f"about {topic}"
    subject = stems(turn.asked) - _WORDS_OF_ASKING
    is_of_the_task = subject and subject <= all_stems([turn.question.text, turn.state.pending_text])
    return "about task" if is_of_the_task else "no answer"


def share(
    turn: TutorTurn, passage: CoursePassage, gives_away: Sequence[str], points_to: Sequence[str]
) -> None:
    """Read a passage out if it costs nothing, and otherwise offer it."""

    def at_stake(keys: Sequence[str], level: Help) -> tuple[str, ...]:
        less_help = LADDER[: LADDER.index(level)]
        unhelped = (each.id for each in turn.left if turn.state.help.get(each.id, "unaided") in less_help)
        return tuple(key for key in unhelped if key in keys)

    told, prompted = at_stake(gives_away, "told"), at_stake(points_to, "prompt")
    offer = TutorOffer(
        kind="passage", gives_away=told, points_to=prompted, source=passage.source, text=passage.text
    )
    if not ((told or prompted) and not turn.is_last and propose(turn, offer)):
        read_out(turn, passage, gives_away, points_to)


def read_out(
    turn: TutorTurn, passage: CoursePassage, gives_away: Sequence[str], points_to: Sequence[str]
) -> None:
    turn.make("answer")
    turn.write(f"From {plain(passage.source)}: “{plain(passage.text)}”")
    turn.remember(passage.text)
    turn.new_paragraph()
    turn.give_away(gives_away)
    turn.point_to(points_to)


def announce_marks(turn: TutorTurn, before: State, marked: State) -> None:
    """Tell the student if an instructor's mark has credited an idea or opened one again."""
    if set(marked.granted) - set(before.granted):
        turn.say("marked right")
    if before.outcomes.keys() - marked.outcomes.keys():
        turn.say("marked wrong")
    turn.new_paragraph()
