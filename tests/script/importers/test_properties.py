"""Each importer gives back what was put in, and answers any damage with a course or a clear refusal."""

import json
import re
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.errors import InputError
from tutor.files.tables import write_table
from tutor.script.importers import import_course
from tutor.script.yaml_io import dump_script
from tutor.web.markup import plain

seeded = settings(derandomize=True, deadline=None, database=None)

WORDS = st.lists(st.text("abé0=~#{}:\\\"',;%|-", min_size=1, max_size=6), max_size=4)
TEXT = WORDS.map(lambda words: " ".join(["x", *words]))
ITEMS = st.lists(st.tuples(TEXT, st.lists(TEXT, min_size=1, max_size=3, unique=True)), min_size=1, max_size=3)


def as_gift(items):
    def safe(text):
        return re.sub(r"[\\=~#{}:]", r"\\\g<0>", text)

    return "\n\n".join(
        f"{safe(text)} {{{' '.join('=' + safe(key) for key in keys)}}}" for text, keys in items
    )


def as_moodle(items):
    def question(text, keys):
        answers = "".join(f'<answer fraction="100"><text>{escape(key)}</text></answer>' for key in keys)
        stem = f"<questiontext><text>{escape(text)}</text></questiontext>"
        return f'<question type="shortanswer">{stem}{answers}</question>'

    return f"<quiz>{''.join(question(*item) for item in items)}</quiz>"


def as_opentutor(items):
    return json.dumps(
        [{"question": text, "expectations": [{"expectation": key} for key in keys]} for text, keys in items]
    )


def as_table(items):
    rows = [(number, text, key) for number, (text, keys) in enumerate(items) for key in keys]
    return write_table(["question_id", "question", "reference"], rows, "csv").decode()


def as_yaml(items):
    return dump_script(import_course("c.json", as_opentutor(items).encode()).course)


WRITERS = {
    "c.gift": as_gift,
    "c.xml": as_moodle,
    "c.json": as_opentutor,
    "c.csv": as_table,
    "c.yaml": as_yaml,
}


@pytest.mark.parametrize("name", WRITERS)
@seeded
@given(items=ITEMS)
def test_questions_and_answers_come_through_whole(name, items):
    questions = import_course(name, WRITERS[name](items).encode()).course.questions
    found = [
        (plain(each.text), [key for part in each.expectations for key in part.answers]) for each in questions
    ]
    # A spreadsheet and a lesson may hold Markdown, in which a backslash escapes a symbol.
    shown = str if name in ("c.gift", "c.xml") else plain
    assert found == [(shown(text), keys) for text, keys in items]


@pytest.mark.parametrize("name", WRITERS)
@seeded
@given(
    items=ITEMS,
    place=st.floats(0, 1),
    cut=st.integers(0, 9),
    junk=st.binary(max_size=4) | st.text('<>&*[]{}:\n"!').map(str.encode),
)
def test_damage_gives_a_sound_draft_or_a_refusal(name, items, place, cut, junk):
    data = WRITERS[name](items).encode()
    at = int(place * len(data))
    try:
        course = import_course(name, data[:at] + junk + data[at + cut :]).course
    except InputError as error:
        assert error.problems
        assert all(problem.file == name and problem.cause for problem in error.problems)
    else:
        assert import_course("again.yaml", dump_script(course).encode()).course == course
