import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.errors import InputError
from tutor.script.model import Course, Cue, Expectation, Question, Topic
from tutor.script.yaml_io import dump_script, parse_script, read_script


def parse(text):
    return parse_script("course.yaml", text.encode())


def problems(text):
    with pytest.raises(InputError) as caught:
        parse(text)
    return [(problem.line, problem.cause) for problem in caught.value.problems]


def test_words_and_ids_stay_text(script_text):
    question = parse(script_text).question("1.10")
    assert question.expectations[0].prompts[0].answer == "no"
    assert question.expectations[0].hints == (Cue(text="What happens to a program when you open it?"),)
    assert question.summary == "RAM is quick, but it needs power."
    nulled = parse(script_text.replace("answer: no", "answer: null") + "description: null\n")
    assert (nulled.questions[0].expectations[0].prompts[0].answer, nulled.description) == ("null", "")


def test_settings_are_typed(script_text):
    course = parse(
        script_text + "open: yes\nreading: a.md\nsettings:\n  threshold: 0.5\n  credit: {hint: 0.6}\n"
    )
    assert (course.open, course.reading, course.settings.threshold) == (True, ("a.md",), 0.5)
    assert parse(dump_script(course)) == course


def test_all_errors_come_at_once_and_only_once(script_text):
    text = script_text.replace("expectations:", "expectatons:").replace("answer: no", "answer:")
    text = text.replace("a < b", "note: this").replace("id: permanent", "id: holds")
    text += "title: Again\nsettings:\n  threshold: 7\n  strictness: harsh\n"
    found = problems(text)
    assert [line for line, _ in found] == [13, 17, 22, 25, 29, 31, 32]
    expected = [
        "Did you mean 'expectations'",
        "in quotes",
        "no answer",
        "Duplicate id",
        "line 2",
        "to 1",
        "'strict'",
    ]
    assert all(words in cause for words, (_, cause) in zip(expected, found, strict=True))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", None, "empty"),
        ("- a\n- b\n", 1, "key: value"),
        ("course: a\ntopics:\n\t- id: b\n", 3, "tab"),
        ("course: a\ntitle: one: two\n", 2, "in quotes"),
        ("course: a\ntitle: 'open\nopen: true\n", 2, "never closed"),
        ("course: a\ntitle: !!python/name:os.getcwd ''\n", 2, "tags"),
        ("course: a\ntitle: " + "[" * 100_000, 2, "nesting"),
        ("[" * 2500 + "]" * 2500, 1, "limit of 20 levels"),
        ("course: a\ntitle: &a [*a]\n", 2, "refers to nothing"),
        ("course: a\ntitle: \x07\n", 2, "invisible"),
        ("course: a/b\n", 1, "letter or digit"),
        ("course: a\n---\ncourse: b\n", 3, "second document"),
        ("course:\xa0a\ntitle: b\n", 1, "no-break space"),
        ("title: a\n", 1, "missing the key 'course'"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, line, words):
    assert any(at == line and words in cause for at, cause in problems(text))


def test_aliases_work_but_cannot_blow_up(script_text):
    shared = script_text.replace("title: M", "title: &name M") + "description: *name\n"
    assert parse(shared).description == "Memory basics"
    bomb = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert "over the limit" in problems(bomb)[0][1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows(script_text, encoding):
    text = script_text.replace("Memory", "Mémoire’s")
    assert parse_script("c.yaml", text.replace("\n", "\r\n").encode(encoding)) == parse(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"none\.yaml"):
        read_script(tmp_path / "none.yaml")


TEXT = st.one_of(
    st.sampled_from(["no", "null", "~", "1.10", "a: b", "# c", "- d", " e ", "f\n", "g\n\n  h", "<<", "="]),
    st.text(st.characters(exclude_categories=["Cc", "Cs"], include_characters="\n\t\r\x85")).filter(
        str.strip
    ),
)


@settings(derandomize=True, deadline=None, database=None)
@given(TEXT, TEXT, TEXT)
def test_an_export_loads_as_an_equal_course(one, two, three):
    expectation = Expectation(id="no", answers=(one, two), hints=(Cue(text=three), Cue(text=one, answer=two)))
    question = Question(id="1.10", text=two, summary=three, expectations=(expectation,))
    course = Course(course="007", glossary={one: two}, topics=(Topic(id="null", questions=(question,)),))
    assert parse(dump_script(course)) == course
