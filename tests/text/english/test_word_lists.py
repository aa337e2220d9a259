"""Each English word list is defined once, as data."""

import ast
import hashlib
import re
import tomllib
from itertools import combinations, groupby
from pathlib import Path
from typing import get_args

import pytest

import tutor
from tutor.text.english.data_file import FOLDER, any_of
from tutor.text.english.spelling import NEGATED_VERBS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.speech_acts import Intent

PACKAGE = Path(tutor.__file__).parent
READERS_OF_ENGLISH = ("text", "matchers", "assessment", "dialogue", "authoring", "classroom")
NOT_ENGLISH = ("classroom/classes/", "assessment/checkers/notation.py")
"""The lists there are the column headers of rosters, and the tags of HTML and LaTeX."""
MOST_WORDS_IN_CODE = 7
FEWEST_COMPARED = 3
WORDS = re.compile(r"[A-Za-z][a-z']*(?: [a-z']+)?")


def lists_in_data():
    """The stop list is left out: saved spaces have frozen it, so it cannot be derived from the others."""
    for path in sorted(set(FOLDER.glob("*.toml")) - {FOLDER / "stop_words.toml"}):
        for name, entry in tomllib.loads(path.read_text("utf-8")).items():
            if not isinstance(entry, dict):
                yield f"{path.name}: {name}", entry.split() if isinstance(entry, str) else entry


def lists_in(source):
    """Yield the line and the words of each literal collection, split string and run of alternatives."""
    nodes = list(ast.walk(ast.parse(source)))
    names_in_types = [each.slice for each in nodes if isinstance(each, ast.Subscript)]
    for node in nodes:
        match node:
            case ast.Set(items) | ast.Tuple(items) | ast.List(items) if node not in names_in_types:
                texts = [str(getattr(each, "value", "")) for each in items]
                if all(map(WORDS.fullmatch, texts)):
                    yield node.lineno, "collection", texts
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "split")) | ast.Call(
                ast.Name("stems" | "terms" | "tokens"), [ast.Constant(str(text))]
            ):
                yield node.lineno, "collection", text.split()
            case ast.Constant(str(text)):
                for group in re.split(r"\(\?:|[()]", text):
                    for is_word, run in groupby(group.split("|"), lambda each: bool(WORDS.fullmatch(each))):
                        if is_word:
                            yield node.lineno, "pattern", list(run)


def are_one_list(first, second):
    first, second = set(first), set(second)
    return len(first & second) >= max(FEWEST_COMPARED, 0.75 * len(first | second))


@pytest.fixture(scope="module")
def lists_in_code():
    paths = (path for each in READERS_OF_ENGLISH for path in sorted((PACKAGE / each).rglob("*.py")))
    return [
        (f"{name}:{line}", kind, words)
        for path in paths
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith(NOT_ENGLISH)
        for line, kind, words in lists_in(path.read_text("utf-8"))
        if not set(words) <= set(get_args(Intent))
    ]


def test_no_two_lists_in_the_data_are_nearly_the_same():
    pairs = combinations(lists_in_data(), 2)
    assert [(one, other) for (one, first), (other, second) in pairs if are_one_list(first, second)] == []


def test_no_list_in_the_data_has_a_word_twice():
    assert [name for name, words in lists_in_data() if len(set(words)) < len(words)] == []


def test_no_collection_in_the_code_repeats_a_list_in_the_data(lists_in_code):
    defined = list(lists_in_data())
    collections = [(place, words) for place, kind, words in lists_in_code if kind == "collection"]
    assert [
        (place, name) for place, words in collections for name, own in defined if are_one_list(words, own)
    ] == []


def test_no_long_list_of_words_stands_in_the_code(lists_in_code):
    assert [(place, words) for place, _, words in lists_in_code if len(words) > MOST_WORDS_IN_CODE] == []


@pytest.mark.parametrize(
    "source",
    [
        '{"a", "an", "the"}',
        'x in ("a", "an", "the")',
        '"a an the".split()',
        'stems("a an the")',
        '"(?:a|an|the) "',
    ],
)
def test_a_list_is_found_however_it_is_written(source):
    assert ["a", "an", "the"] in [words for _, _, words in lists_in(source)]


def test_every_list_in_the_data_has_a_name_in_the_module_of_its_subject():
    for path in FOLDER.glob("*.toml"):
        module = (FOLDER.parent / f"{path.stem}.py").read_text("utf-8")
        assert [name for name in tomllib.loads(path.read_text("utf-8")) if f'("{name}")' not in module] == []


def test_the_lists_that_saved_spaces_were_built_with_have_not_changed():
    frozen = repr((sorted(STOP_WORDS), sorted(NEGATED_VERBS.items())))
    assert hashlib.sha256(frozen.encode()).hexdigest()[:12] == "69edeb9e36d8"


def test_a_pattern_made_from_a_list_takes_the_longest_match_and_escapes_signs():
    assert re.findall(any_of(["in", "in order", "e.g"]), "in order, eng, e.g") == ["in order", "e.g"]
