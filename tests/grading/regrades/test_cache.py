"""A preview redoes only what has changed, and shows what a full regrade would."""

import os
import secrets
import time

import pytest
from sqlalchemy import select

from tests.fixtures.classes import IDEAS
from tutor.grading.regrades import cache
from tutor.jobs.tidying import tidy
from tutor.matchers.lexical import Lexical
from tutor.matchers.semantic.judge import shared_judge
from tutor.matchers.semantic.models import ModelsUnavailable
from tutor.privacy.erasure import erase_guest
from tutor.settings import regrades_cache_folder
from tutor.storage.models.regrades import RegradeChange
from tutor.storage.models.sheets import SheetAnswer

ODD = "Zippy chips leave platters in the dust."
LIKE_ODD = "Zippy chips leave the platters in the dust."
OF_BYTE = "A byte has room for a single letter."
OF_RAM = {ODD, LIKE_ODD, IDEAS["holds"]}
RAM_QUESTION = "Why does a computer need RAM as well as a disk?"


@pytest.fixture(autouse=True)
def no_earlier_previews():
    for file in regrades_cache_folder().glob("*"):
        file.unlink()


@pytest.fixture
def judged(monkeypatch):
    """The texts that `lexical` has been given."""
    texts, match = set(), Lexical.match

    def recording(self, cases):
        texts.update(case.text for case in cases)
        return match(self, cases)

    monkeypatch.setattr(Lexical, "match", recording)
    return texts


@pytest.fixture
def dialogues(reviewer):
    reviewer.publish("A byte is made of 8 bits.", "A byte is large enough to store a character.")
    reviewer.student_says(OF_BYTE, question="byte")
    return {text: reviewer.student_says(text) for text in sorted(OF_RAM)}


@pytest.fixture
def preview(reviewer, session, new_release):
    """Returns the changes, and what was added to `work`. It checks them against a regrade with no cache."""

    def changes(of):
        found = select(RegradeChange).filter_by(regrade_id=reviewer.preview(of).id).order_by(RegradeChange.id)
        return [(each.dialogue_id, each.after, each.detail) for each in session.scalars(found)]

    def run(work, of=None):
        work.clear()
        shown, done = changes(of), work.copy()
        release = cache.release_version()
        new_release(secrets.token_hex())
        assert shown == changes(of)
        new_release(release)
        return shown, done

    return run


def test_turns_that_the_tutor_would_judge_as_it_did_are_not_judged_again(dialogues, preview, judged):
    assert preview(judged) == ([], set())


def test_a_mark_has_only_its_own_question_judged_again_and_only_once(reviewer, dialogues, preview, judged):
    reviewer.mark(dialogues[ODD], speed=1.0)
    first, texts = preview(judged)
    assert [each for each, *_ in first] == [dialogues[LIKE_ODD].id]
    assert texts == OF_RAM - {ODD}
    assert preview(judged) == (first, set())

    reviewer.mark(dialogues[ODD], speed=0.0)
    assert preview(judged) == ([], OF_RAM - {ODD})


def test_an_edit_has_only_its_own_question_judged_again(reviewer, dialogues, preview, judged, new_release):
    new_release()
    assert preview(judged) == ([], {*OF_RAM, OF_BYTE})
    reviewer.publish(f'"{IDEAS["speed"]}"', f'"{IDEAS["speed"]}","{ODD}"')
    changes, texts = preview(judged)
    assert dialogues[ODD].id in [each for each, *_ in changes]
    assert texts == OF_RAM


@pytest.fixture(params=["threshold", "strictness", "glossary", "space", "model", "release"])
def change_the_judging(request, reviewer, session, monkeypatch, new_release):
    from tutor.classroom.spaces import store_space
    from tutor.progress import no_progress

    def new_space():
        course = reviewer.room.course
        course.space_id = store_space(session, course.published.script, ["Chips are zippy."] * 3, no_progress)

    return {
        "threshold": lambda: reviewer.publish('"threshold":null', '"threshold":0.01'),
        "strictness": lambda: reviewer.publish('"strictness":"normal"', '"strictness":"strict"'),
        "glossary": lambda: reviewer.publish('"glossary":{', '"glossary":{"platter":"A disk.",'),
        "space": new_space,
        "model": lambda: monkeypatch.setattr(Lexical, "versions", lambda _: {"weights": "refitted"}),
        "release": new_release,
    }[request.param]


def test_a_change_to_the_judging_has_every_answer_judged_again(
    reviewer, dialogues, preview, judged, change_the_judging
):
    in_sheet = "RAM is the quicker of the two."
    sheet = reviewer.grade_sheet(f"Name,{RAM_QUESTION}\nStudent A,{in_sheet}\n")
    reviewer.mark(dialogues[ODD], speed=1.0)
    reviewer.apply(reviewer.preview(sheet))
    reviewer.preview()

    change_the_judging()
    assert preview(judged)[1] >= {*OF_RAM, OF_BYTE} - {ODD}
    assert preview(judged, sheet)[1] == {in_sheet}


def test_of_a_sheet_only_the_marked_question_is_judged_again(reviewer, session, preview, judged):
    from tutor.grading.answers import WHOLE
    from tutor.grading.review.marking import mark
    from tutor.grading.sheets.answers import SheetAnswers

    rows = f"A,{ODD},It forwards packets.\nB,{LIKE_ODD},It is a box with lights.\n"
    sheet = reviewer.grade_sheet(f"Name,{RAM_QUESTION},What does a router do?\n{rows}")
    reviewer.preview(sheet)
    assert preview(judged, sheet) == ([], set())

    odd = session.scalar(select(SheetAnswer.id).filter_by(text=ODD))
    mark(SheetAnswers(session, reviewer.user, sheet.id), [odd], {WHOLE: 1.0})
    changes, texts = preview(judged, sheet)
    assert (len(changes), texts) == (1, {LIKE_ODD})


@pytest.fixture
def wordings_read(reviewer, monkeypatch):
    """Has `semantic` judge the course, and lists each wording that its model is given against a turn."""
    try:
        judge = shared_judge()
    except ModelsUnavailable as error:
        pytest.skip(str(error))
    read, infer = [], judge.infer

    def recording(context, turn, wordings):
        read.extend(wordings)
        return infer(context, turn, wordings)

    monkeypatch.setattr(judge, "infer", recording)
    reviewer.publish('"matcher":"lexical"', '"matcher":"semantic"')
    return read


def test_the_model_reads_only_the_marked_answer_or_the_new_wording(reviewer, wordings_read, preview):
    dialogues = {text: reviewer.student_says(text) for text in sorted(OF_RAM)}
    reviewer.mark(dialogues[IDEAS["holds"]])
    reviewer.preview()
    assert wordings_read

    reviewer.mark(dialogues[ODD], speed=1.0)
    changes, read = preview(wordings_read)
    assert [each for each, *_ in changes] == [dialogues[LIKE_ODD].id]
    assert set(read) <= {shared_judge().tokeniser.wording(ODD)}, "it may check that the mark is not denied"

    wording = "Memory chips respond sooner than any drive."
    reviewer.publish(f'"{IDEAS["speed"]}"', f'"{IDEAS["speed"]}","{wording}"')
    assert set(preview(wordings_read)[1]) == {shared_judge().tokeniser.wording(wording)}


def test_a_damaged_or_unwritable_cache_changes_no_result(reviewer, dialogues, preview, judged, monkeypatch):
    reviewer.mark(dialogues[ODD], speed=1.0)
    first = preview(judged)
    files = list(regrades_cache_folder().iterdir())
    for file in files:
        file.write_bytes(b"rubbish" * 1000)
    assert preview(judged) == first
    monkeypatch.setenv("TUTOR_CACHE", str(files[0]))
    assert preview(judged) == first


def test_the_cache_holds_no_answer_and_a_guests_erasure_empties_it(
    reviewer, dialogues, session, make_user, converse, new_release
):
    new_release()
    reviewer.preview()
    [file] = regrades_cache_folder().iterdir()
    assert b"Zippy" not in file.read_bytes()
    converse(guest := make_user("guest"), ODD)
    erase_guest(session, guest)
    assert not file.exists()


def test_tidying_drops_files_that_are_long_unused_or_over_the_limit(installation, monkeypatch):
    folder = regrades_cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    for days in (0, 1, 15):
        (folder / str(days)).write_bytes(bytes(10))
        os.utime(folder / str(days), (time.time() - days * 86400,) * 2)
    tidy(installation)
    assert sorted(each.name for each in folder.iterdir()) == ["0", "1"]
    monkeypatch.setattr(cache, "MAX_BYTES", 15)
    tidy(installation)
    assert [each.name for each in folder.iterdir()] == ["0"]
