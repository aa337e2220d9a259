"""What the tutor owes the student before it moves on: a correction, or the answer to their question."""

from collections.abc import Sequence

from tutor.dialogue.echo import is_closed_question
from tutor.dialogue.observation import Passage
from tutor.dialogue.offers import propose
from tutor.dialogue.planning import turn_limit
from tutor.dialogue.state import LADDER, Help, Offer
from tutor.dialogue.turn import Turn
from tutor.dialogue.wording import plain
from tutor.text.speech_acts.asides import topic_of_question

TURNS_OF_WARNING = 3


def correct(turn: Turn) -> None:
    for misconception in turn.question.misconceptions:
        if misconception.id not in turn.judged.misconceptions:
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


def warn_of_limit(turn: Turn) -> None:
    if turn.left and turn_limit(turn.question) - turn.state.turns == TURNS_OF_WARNING:
        turn.say("few turns left", count=TURNS_OF_WARNING)


def answer(turn: Turn) -> None:
    """Answer the student's question, or say why not."""
    passage = turn.seen.passage
    if passage:
        share(turn, passage, turn.seen.gives_away, turn.seen.points_to)
    elif turn.seen.withheld:
        asked = [act.text for act in turn.seen.assessment.acts if act.kind == "question"]
        turn.say("proposed" if any(map(is_closed_question, asked)) else "withheld")
    elif turn.judged.asked:
        topic = topic_of_question(turn.asked)
        turn.say(f"about {topic}" if topic else "no answer")
        turn.make("answer")


def share(turn: Turn, passage: Passage, gives_away: Sequence[str], points_to: Sequence[str]) -> None:
    """Read a passage out if it costs nothing, and otherwise offer it."""

    def at_stake(keys: Sequence[str], level: Help) -> tuple[str, ...]:
        less_help = LADDER[: LADDER.index(level)]
        unhelped = (each.id for each in turn.left if turn.state.help.get(each.id, "unaided") in less_help)
        return tuple(key for key in unhelped if key in keys)

    told, prompted = at_stake(gives_away, "told"), at_stake(points_to, "prompt")
    offer = Offer(
        kind="passage", gives_away=told, points_to=prompted, source=passage.source, text=passage.text
    )
    if not ((told or prompted) and not turn.is_last and propose(turn, offer)):
        read_out(turn, passage, gives_away, points_to)


def read_out(turn: Turn, passage: Passage, gives_away: Sequence[str], points_to: Sequence[str]) -> None:
    turn.make("answer")
    turn.write(f"From {plain(passage.source)}: “{plain(passage.text)}”")
    turn.remember(passage.text)
    turn.new_paragraph()
    turn.give_away(gives_away)
    turn.point_to(points_to)
