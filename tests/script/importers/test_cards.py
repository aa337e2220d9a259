import pytest

from tutor.errors import InputError
from tutor.script.importers import import_course


def cards(imported):
    return [(each.text, *each.expectations[0].answers) for each in imported.course.questions]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("quizlet.txt", '2*3*4\t"24" is it\r\nbit\ta < b\r\n'),
        ("headed.txt", 'Term\tDefinition\n\n2*3*4\t"24" is it\nbit\ta < b'),
        ("excel.txt", '"2*3*4"\t"""24"" is it"\nbit\ta < b'),
        ("fenced.txt", '```\n#tags column:1\na\t2*3*4\t"""24"" is it"\na\tbit\ta < b\n```'),
        ("cards.csv", '2*3*4,"""24"" is it"\nbit,a < b'),
        ("turned.txt", 'Back\tFront\n"24" is it\t2*3*4\na < b\tbit'),
        ("wide.csv", 'Notes,Definition,Term\n,"""24"" is it",2*3*4\n,a < b,bit'),
        ("anki.txt", '#separator:Semicolon\n#html:true\n<div>2*3*4</div>;"""24"" is it"\nbit;"a &lt; b"'),
    ],
)
def test_cards_read_the_same_however_they_were_exported(name, text):
    imported = import_course(name, text.encode())
    assert (cards(imported), imported.skipped) == ([(r"2\*3\*4", '"24" is it'), ("bit", "a < b")], [])


def test_a_title_above_the_header_is_named_and_is_no_card():
    imported = import_course("q.txt", b"Week 1\tBiology\nTerm\tDefinition\nbit\tA digit.")
    assert cards(imported) == [("bit", "A digit.")]
    assert [each.cause for each in imported.skipped] == ["The line “Week 1 Biology” is above the header."]


def test_a_back_of_several_lines_from_quizlet():
    imported = import_course("q.txt", b"cell\tIt lives.\nIt divides.\nbit\tA digit.")
    assert cards(imported) == [("cell", "It lives.\n\nIt divides."), ("bit", "A digit.")]


def test_ankis_own_columns_are_not_fields():
    text = (
        "#separator:tab\n#html:true\n#notetype column:1\n#deck column:2\n#tags column:5\n"
        "Basic\tBiology::Cells\tOrganelle [sound:a.mp3]\tA part of a <b>cell</b>\tweek1\n"
        "Cloze\tBiology\tA {{c1::cell}} lives\t\t\n"
    )
    imported = import_course("deck.txt", text.encode())
    assert cards(imported) == [("Organelle", "A part of a cell")]
    assert imported.course.topics[0].title == "Biology / Cells"
    assert [(each.line, "media" in each.cause) for each in imported.skipped] == [(6, True), (7, False)]


def test_gift_with_tabs_and_a_table_of_answers_are_not_cards():
    assert cards(import_course("bank.txt", b"Why\tso? {=gravity}")) == [("Why so?", "gravity")]
    with pytest.raises(InputError, match="no column 'question'"):
        import_course("answers.csv", b"question_id,answer\nq1,Because")


def test_a_title_above_the_cards_is_named_and_accents_are_composed():
    imported = import_course("q.txt", "Week 1\ncafe\u0301\tcre\u0300me".encode())
    assert (cards(imported), [each.line for each in imported.skipped]) == ([("café", "crème")], [1])


def test_cards_with_another_separator_are_told_to_use_tabs():
    with pytest.raises(InputError, match="a tab after each front"):
        import_course("q.txt", b"cell,It lives, and it divides")
