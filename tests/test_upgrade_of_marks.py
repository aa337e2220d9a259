"""An instructor's marks, and the credit that they gave, outlast a release that words or judges otherwise."""

from contextlib import contextmanager

import pytest

from tests.fixtures.classes import IDEAS
from tutor.classroom.marks import versioned_marks
from tutor.dialogue import help
from tutor.dialogue.state import State
from tutor.grading.regrades.changes import undo_regrade
from tutor.script.model import Cue

OLD_PROMPT = Cue(text="“RAM is faster than a _____.” What fills the gap?", answer="disk")
ODD = "Zippy chips leave platters in the dust."


def forget_derived_help():
    help.with_help.cache_clear()
    help._with_cues.cache_clear()


@pytest.fixture
def earlier_release(session):
    """Within it, the gap in the prompt on `speed` is elsewhere, and turns name no release, as in 0.3.0."""
    from tutor.classroom import dialogues

    prompt_for, turn_versions = help.prompt_for, dialogues.turn_versions

    @contextmanager
    def running():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(
                help, "prompt_for", lambda q, idea: OLD_PROMPT if idea.id == "speed" else prompt_for(q, idea)
            )
            patch.setattr(
                dialogues,
                "turn_versions",
                lambda *given: {key: each for key, each in turn_versions(*given).items() if key != "release"},
            )
            forget_derived_help()
            try:
                yield patch
            finally:
                forget_derived_help()

    return running


def reply_to_prompt(reviewer, text):
    dialogue = reviewer.student_says(f"{IDEAS['holds']} {IDEAS['volatile']}")
    while not ((cue := State.model_validate(dialogue.state).pending) and cue.kind == "prompt"):
        reviewer.room.answer(dialogue.user, "hint please")
    return reviewer.room.answer(dialogue.user, text)


def prompt_asked(reviewer):
    return reviewer.turn(reply_to_prompt(reviewer, "no idea"), -1).pending


@pytest.mark.both_databases
def test_a_prompt_keeps_its_words_while_marks_depend_on_them(reviewer, earlier_release):
    with earlier_release():
        marked = reply_to_prompt(reviewer, "winchester")
        assert "speed" not in State.model_validate(marked.state).covered
        reviewer.mark(marked, -1, speed=1.0)

    later = reply_to_prompt(reviewer, "winchester")
    assert reviewer.turn(later, -1).pending == OLD_PROMPT.text
    assert later.outcomes["speed"] == marked.outcomes["speed"] == "prompt"
    assert reviewer.apply(reviewer.preview()).total == 0

    reviewer.undo()
    assert prompt_asked(reviewer) != OLD_PROMPT.text


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ('"RAM is faster than a disk.","Memory responds sooner."]', True),
        ('"RAM is much faster than a disk."]', False),
        ('"RAM is faster than a tape."]', False),
    ],
)
def test_an_edit_of_the_words_that_it_quotes_ends_a_kept_prompt(
    reviewer, session, earlier_release, new, is_kept
):
    with earlier_release():
        reviewer.mark(reply_to_prompt(reviewer, "winchester"), -1, speed=1.0)
    reviewer.publish('"RAM is faster than a disk."]', new)
    course = reviewer.room.course
    cues = versioned_marks(session, course.id, course.published.script.question("why-ram")).cues
    assert [each.text for each in cues] == [OLD_PROMPT.text] * is_kept


def test_a_regrade_compares_a_reply_with_the_answer_of_the_prompt_that_was_asked(
    reviewer, earlier_release, monkeypatch
):
    from tutor.matchers.lexical import Lexical

    with earlier_release():
        reply_to_prompt(reviewer, "a drive")
    wanted, match = [], Lexical.match

    def recording(self, cases):
        wanted.extend(each.targets[2].replies_to(each.pending) for each in cases if each.text == "a drive")
        return match(self, cases)

    monkeypatch.setattr(Lexical, "match", recording)
    reviewer.preview()
    assert wanted[0] == ("disk",)


@pytest.mark.parametrize(("was_reversal", "outcome"), [(False, "unaided"), (True, "prompt")])
def test_the_credit_that_a_mark_gave_outlasts_a_new_rule_for_reversals(
    reviewer, session, earlier_release, monkeypatch, was_reversal, outcome
):
    rule = "tutor.dialogue.credit.effect.turns_round"
    with earlier_release() as patch:
        patch.setattr(rule, lambda *_: was_reversal)
        dialogue = reviewer.student_says("Gerbils doze in the attic.", "Marmots whistle at dawn.", ODD)
        reviewer.mark(dialogue, 2, volatile=1.0)
    assert dialogue.outcomes == {"volatile": outcome}
    monkeypatch.setattr(rule, lambda *_: not was_reversal)

    reviewer.mark(reviewer.student_says(ODD), speed=1.0)
    reviewer.apply(regrade := reviewer.preview())
    assert dialogue.outcomes["volatile"] == outcome and "speed" in dialogue.outcomes
    reviewer.mark(dialogue, 1, holds=0.0)
    undo_regrade(session, reviewer.user, regrade)
    assert dialogue.outcomes == {"volatile": outcome}


@pytest.fixture
def reversed_answer(reviewer, earlier_release, monkeypatch):
    """An earlier release missed both turns. The second reverses the first, and has been marked right."""
    monkeypatch.setattr(
        "tutor.dialogue.credit.effect.turns_round", lambda _, state, *__: bool(state.rejected)
    )
    with earlier_release():
        dialogue = reviewer.student_says(ODD, "Marmots whistle at dawn.")
    reviewer.mark(dialogue, 2, speed=1.0)
    assert dialogue.outcomes == {"speed": "prompt"}
    return dialogue


@pytest.mark.parametrize("is_undone", [True, False], ids=["undone", "marked wrong"])
def test_the_credit_of_a_withdrawn_mark_is_not_taken_for_an_earlier_releases(
    reviewer, reversed_answer, is_undone
):
    reviewer.mark(reversed_answer, 1, speed=1.0)
    assert reversed_answer.outcomes == {"speed": "unaided"}
    if is_undone:
        reviewer.undo()
    else:
        reviewer.mark(reversed_answer, 1, speed=0.0)
    assert reversed_answer.outcomes == {"speed": "prompt"}


@pytest.mark.parametrize("is_undone", [True, False], ids=["undone", "regraded again"])
def test_nor_is_that_of_a_withdrawn_regrade(reviewer, session, reversed_answer, is_undone):
    reviewer.mark(reviewer.student_says(ODD), speed=1.0)
    reviewer.apply(regrade := reviewer.preview())
    assert reversed_answer.outcomes == {"speed": "unaided"}
    reviewer.undo()
    if is_undone:
        reviewer.room.answer(reversed_answer.user, "Give me a hint.")
        undo_regrade(session, reviewer.user, regrade)
    else:
        reviewer.apply(reviewer.preview())
    assert reversed_answer.outcomes == {"speed": "prompt"}
