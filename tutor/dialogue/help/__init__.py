"""Help that the author did not write. It is derived when needed, so it follows every edit."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tutor.dialogue.help.gaps import FILL_IT
from tutor.dialogue.help.hints import hint_for
from tutor.dialogue.help.leftovers import elaboration_is_outdated, is_leftover, summary_is_outdated
from tutor.dialogue.help.prompts import prompt_for
from tutor.dialogue.rubric_text import without_rubric_text
from tutor.dialogue.state import Pending, State
from tutor.dialogue.wording import as_sentence
from tutor.matchers.marks import answer_key
from tutor.script.model import Cue, Question
from tutor.text.terms import all_stems, stems


@lru_cache(maxsize=2048)
def with_help(question: Question) -> Question:
    """Return the question as it is taught: each idea has a hint and a prompt, and none is outdated."""
    ideas = question.expectations
    if not all(each.answers and each.answers[0].strip() for each in ideas):
        return question  # A draft that is being written.
    own_prompts = [tuple(cue for cue in each.prompts if not is_leftover(cue, each)) for each in ideas]
    # An author who wrote a prompt and no hint has chosen how the help begins.
    hints = _told_apart(
        [
            None if each.hints or own else hint_for(question, each)
            for each, own in zip(ideas, own_prompts, strict=True)
        ]
    )
    prompts = _told_apart(
        [None if own else prompt_for(question, each) for each, own in zip(ideas, own_prompts, strict=True)]
    )
    taught = tuple(
        each.model_copy(
            update={
                "hints": each.hints or hint,
                "prompts": own or prompt,
                "elaboration": "" if elaboration_is_outdated(each) else each.elaboration,
            }
        )
        for each, own, hint, prompt in zip(ideas, own_prompts, hints, prompts, strict=True)
    )
    is_copy = [answer_key(question.summary)] == [answer_key(each.answers[0]) for each in ideas]
    summary = "" if is_copy or summary_is_outdated(question) else without_rubric_text(question.summary)
    changed = question.model_copy(update={"expectations": taught, "summary": summary})
    # A cache recognises the same object at once, but must compare an equal one field by field.
    return question if changed == question else changed


def derived_help(question: Question, kept: Sequence[Pending] = ()) -> dict[str, dict[str, Cue]]:
    """Return the hints and prompts that are not the author's, by idea and then by kind.

    The first of the `kept` cues for an idea and kind takes the place of the one that would be derived today.
    """
    earlier: dict[tuple[str, str], Cue] = {}
    for each in kept:
        earlier.setdefault((each.expectation, each.kind), Cue(text=each.text, answer=each.answer))
    return {
        own.id: {
            kind: earlier.get((own.id, kind), cues[0])
            for kind, cues in (("hint", taught.hints), ("prompt", taught.prompts))
            if cues and cues[0] not in own.hints + own.prompts
        }
        for own, taught in zip(question.expectations, with_help(question).expectations, strict=True)
    }


def with_kept_cues(question: Question, state: State, marked_cues: Sequence[Pending]) -> Question:
    """Return the question with its help, keeping derived cues that another release may have worded.

    Those are the `marked_cues`, and the pending cue if a reply is to be compared with its answer.
    """
    pending = [state.pending] if state.pending and state.pending.answer else []
    return _with_cues(question, (*pending, *marked_cues))


@lru_cache(maxsize=2048)
def _with_cues(question: Question, kept: tuple[Pending, ...]) -> Question:
    taught, derived = with_help(question), derived_help(question, kept)
    if derived == derived_help(question):
        return taught
    ideas = tuple(
        each.model_copy(update={f"{kind}s": (cue,) for kind, cue in derived[each.id].items()})
        for each in taught.expectations
    )
    return taught.model_copy(update={"expectations": ideas})


def summary_of(question: Question) -> str:
    """Return the author's summary, or else the ideas in their order. It is Markdown."""
    return with_help(question).summary or " ".join(
        as_sentence(each.answers[0]) for each in question.expectations
    )


def with_current_cue(question: Question, state: State) -> State:
    """Bring the reply that a pending hint or prompt wants up to date, since its idea may have been edited."""
    if not (pending := state.pending):
        return state
    idea = with_help(question).expectation(pending.expectation)
    answer = next((each.answer for each in idea.hints + idea.prompts if each.text == pending.text), None)
    if answer is None:
        is_derived = pending.text.endswith(FILL_IT) or is_leftover(
            Cue(text=pending.text, answer=pending.answer), idea
        )
        answer = pending.answer if is_derived and stems(pending.answer) <= all_stems(idea.answers) else ""
    return state.model_copy(update={"pending": pending.model_copy(update={"answer": answer})})


def _told_apart(cues: Sequence[Cue | None]) -> list[tuple[Cue, ...]]:
    """Number the cues that two ideas share, because a dialogue knows a cue by its text."""
    counts = Counter(cue.text for cue in cues if cue)
    return [
        ()
        if cue is None
        else (cue,)
        if counts[cue.text] == 1
        else (Cue(text=f"This is about part {number} of the answer. {cue.text}", answer=cue.answer),)
        for number, cue in enumerate(cues, 1)
    ]
