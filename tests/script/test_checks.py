import pytest

from tutor.errors import InputError
from tutor.script.checks import MAX_TEXT_LENGTH, structure_problems
from tutor.script.ids import is_id, new_id
from tutor.script.model import Course, Question
from tutor.script.reading import read_reading

QUESTION = {"id": "q", "text": "Why?", "expectations": [{"id": "e", "answers": ["Because."]}]}
AT = ("topics", 0, "questions", 0)


def course(*questions, **keys):
    return Course(course="c", topics=[{"id": "t", "questions": questions}], **keys)


def test_the_smallest_question_is_enough():
    assert structure_problems(course(QUESTION)) == []


@pytest.mark.parametrize(
    ("change", "path", "unfinished"),
    [
        ({"expectations": []}, ("expectations",), True),
        ({"text": " "}, ("text",), True),
        ({"expectations": [{"id": "e", "answers": []}]}, ("expectations", 0, "answers"), True),
        (
            {"expectations": [{"id": "e", "answers": ["a"], "prompts": [{"text": "b"}]}]},
            ("expectations", 0, "prompts", 0, "answer"),
            True,
        ),
        ({"id": ".."}, ("id",), False),
        ({"id": "a b"}, ("id",), False),
        ({"summary": "x" * (MAX_TEXT_LENGTH + 1)}, ("summary",), False),
        ({"summary": "\0"}, ("summary",), False),
        ({"misconceptions": [{"id": "e", "answers": ["No."]}]}, ("misconceptions", 0, "id"), False),
    ],
)
def test_a_flaw_points_at_its_place(change, path, unfinished):
    (flaw,) = structure_problems(course(QUESTION | change))
    assert (flaw.path, flaw.unfinished) == (AT + path, unfinished)


def test_rising_credit_and_a_repeated_question_id_are_flaws():
    flaws = structure_problems(course(QUESTION, QUESTION, settings={"credit": {"told": 1}}))
    assert [flaw.path for flaw in flaws] == [("settings", "credit"), ("topics", 0, "questions", 1, "id")]


def test_a_new_id_is_readable_and_unused():
    assert new_id("Où est l'ÎLE 1.10?", {"ou-est-lile-1.10"}) == "ou-est-lile-1.10-2"
    assert all(is_id(new_id(text)) for text in ["", "???", "x" * 500, "word " * 99, "память"])


def test_reading_is_found_beside_the_script_or_among_the_primers(tmp_path):
    (tmp_path / "notes.txt").write_text("A note.")
    reading = read_reading(course(reading=["notes.txt", "hardware.md"]), tmp_path)
    assert reading["notes.txt"] == ["A note."]
    assert len(reading["hardware.md"]) > 10


def test_an_uploaded_script_reaches_no_file(tmp_path):
    (tmp_path / "notes.txt").write_text("A note.")
    with pytest.raises(InputError, match="among the bundled files"):
        read_reading(course(reading=[str(tmp_path / "notes.txt")]), None)


def test_a_text_of_spaces_is_no_document():
    assert list(Question(id="q", text="Why?", summary=" ").documents()) == ["Why?"]
