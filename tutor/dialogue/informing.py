"""What the tutor owes the student before it moves on: a correction, or the answer to their question."""

from tutor.dialogue.echo import is_closed_question
from tutor.dialogue.turn import Turn
from tutor.dialogue.wording import plain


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


def answer(turn: Turn) -> None:
    """Answer the student's question, or say why not."""
    passage = turn.seen.passage
    if passage:
        turn.write(f"From {plain(passage.source)}: “{plain(passage.text)}”")
        turn.remember(passage.text)
        turn.new_paragraph()
        if not {each.id for each in turn.left}.isdisjoint(turn.seen.gives_away):
            turn.say("given away")
        turn.give_away(turn.seen.gives_away)
    elif turn.seen.withheld:
        asked = [act.text for act in turn.seen.assessment.acts if act.kind == "question"]
        turn.say("proposed" if any(map(is_closed_question, asked)) else "withheld")
    elif turn.judged.asked:
        turn.say("no answer")
    if passage or (turn.judged.asked and not turn.seen.withheld):
        turn.make("answer")
