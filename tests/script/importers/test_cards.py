import datetime
import io

import pytest
import xlsxwriter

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


@pytest.mark.parametrize("title", ["Week 1\t\n\t\n", "\tWeek 1\n", "Week 1\n\n"])
def test_a_title_that_a_spreadsheet_saved_with_tabs_is_no_card(title):
    imported = import_course("q.txt", f"{title}bit\tA digit.\nbyte\t".encode())
    assert [each.text for each in imported.course.questions] == ["bit", "byte"]
    assert [each.cause[:17] for each in imported.skipped] == ["The line “Week 1”"]


def test_decks_that_differ_in_letter_case_are_one_topic():
    text = "#deck column:1\nBIOLOGY::CELLS\ta\tb\nBiology::Cells\tc\td\nBiology::Cells\te\tf\n"
    (topic,) = import_course("deck.txt", text.encode()).course.topics
    assert (topic.title, len(topic.questions)) == ("Biology / Cells", 3)


@pytest.mark.parametrize(("name", "separator"), [("q.txt", "\t"), ("q.csv", ",")])
def test_garbled_text_is_mended_in_every_card(name, separator):
    text = f"hub{separator}It doesnâ€™t route\nwire{separator}It doesn&#39;t think\n"
    imported = import_course(name, text.encode())
    assert cards(imported) == [("hub", "It doesn’t route"), ("wire", "It doesn't think")]


@pytest.mark.parametrize("settings", ["", "#separator:tab\n#html:false\n"])
def test_cards_that_teach_entities_keep_them(settings):
    text = f"{settings}The sign for less than\t&lt;\nA fixed space\t&nbsp;\nA tag as text\t&lt;p&gt;\n"
    backs = [back for _, back in cards(import_course("html.txt", text.encode()))]
    assert backs == ["&lt;", "&nbsp;", "&lt;p&gt;"]


@pytest.mark.parametrize(
    "text",
    [
        "Here are your cards:\n\n```\ncell\tIt lives\nbit\tA digit\n```\n",
        "```text\ncell\tIt lives\n```\n\n```text\nbit\tA digit\n```",
        "cell\tIt lives\nbit\tA digit\n```",
    ],
)
def test_no_fence_from_a_chat_becomes_part_of_an_answer(text):
    assert cards(import_course("chat.txt", text.encode())) == [("cell", "It lives"), ("bit", "A digit")]


def test_cards_with_semicolons_between_them_are_refused():
    with pytest.raises(InputError, match="with a line for each"):
        import_course("q.txt", b"cell\tIt lives;bit\tA digit;")


def test_a_first_card_that_a_workbook_took_for_a_date_is_refused():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "d-mmm"}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["half", datetime.date(2026, 1, 2)])
        sheet.write_row(1, 0, ["bit", "A digit."])
    with pytest.raises(InputError, match="line 1: The answer is stored as the date"):
        import_course("cards.xlsx", file.getvalue())


def test_a_line_that_may_be_no_part_of_a_card_is_named():
    imported = import_course("q.txt", b"cell\tIt lives\nbit\tA digit\n\nWould you like more?\nJust ask.")
    (note,) = [each for each in imported.notes if "no tab" in each]
    assert note == "The line “Would you like more?” has no tab, so it continues the back of “bit”."


def test_a_tab_inside_a_back_that_a_spreadsheet_quoted_cuts_nothing_off():
    imported = import_course("q.txt", b'bit\t"A digit,\t0 or 1"\n"inch\tA unit, as in 3"')
    assert (cards(imported), imported.skipped) == (
        [("bit", "A digit, 0 or 1"), ('"inch', 'A unit, as in 3"')],
        [],
    )


def test_cards_with_a_third_column_and_no_header_are_told_what_to_change():
    with pytest.raises(InputError, match="If these are cards, keep only two columns"):
        import_course("cards.csv", b"cell,It lives,week 1\nbit,A digit,week 2")


def test_an_anki_file_that_was_saved_again_with_another_separator_is_told_so():
    with pytest.raises(InputError, match="No card has the separator “tab”"):
        import_course("deck.txt", b"#separator:tab\n#html:true\ncell;It lives\nbit;A digit")
