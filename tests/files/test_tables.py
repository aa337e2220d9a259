import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.errors import InputError, TutorError
from tutor.files import source
from tutor.files.tables import error_cells, parse_number, read_table, reader, write_table, write_workbook
from tutor.files.tables.workbook import workbook_sheets


def read(text, expected=()):
    return read_table("t.csv", text.encode(), expected)


@pytest.mark.parametrize("expected", [(), ("answer",)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "answer,rater_1\nmémoire vive,0.5\n",
        "answer;rater_1\r\nmémoire vive;0,5\r\n",
        "answer\trater_1\nmémoire vive\t1 / 2",
        "sep=;\nanswer;rater_1\nmémoire vive;50%\n",
        'Week 1,\n,\nAnswer , Rater 1\n\nmémoire vive, "0,5"\n,\n',
        "Week 1\n\n;ANSWER;RATER-1;;\n;mémoire vive;0,5;;\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, encoding, expected):
    table = read_table("t.csv", text.encode(encoding), expected)
    assert (table.texts("answer"), table.numbers("rater_1")) == (["mémoire vive"], [0.5])
    assert len(table.columns) == 2


def test_rows_know_their_lines_and_ids_stay_text():
    table = read('Question ID,answer,note\n1.10,"two\nlines"\n\n007,NA\n')
    assert [(row.line, row["question_id"], row["answer"]) for row in table.rows] == [
        (2, "1.10", "two\nlines"),
        (5, "007", "NA"),
    ]
    assert (table.find("x", "question_id"), table.rows[0].get("topic")) == ("Question ID", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "empty"),
        ("id,reply\n1,x\n", "line 1: There is no column 'answer'. The columns are: id, reply"),
        ("id,answer\n1,x\n2,yes, it is\n", "line 3: The row has 3 cells"),
        ('id,answer\n1,"open\n2,x\n', "line 2: A quotation mark"),
        ("answer,Answer\nx,y\n", "2 columns are called"),
        ("answer\n\0\0", "not a text file"),
        ("id,answer\n1,x\n".encode("utf-16-le").decode(), "UTF-16 without a byte-order mark"),
        ("id,answer\n1," + "x" * 200_000, "line 2: A cell is over the limit"),
        pytest.param("answer" + ",x" * 2000 + "\n1", "limit of 2,000 columns", id="wide"),
        ('id\tanswer\n1\t"open\n2\tx"\n3\t"two\nlines"\n', "line 2: A quotation mark"),
        ("PK\x03\x04 nonsense", "damaged"),
    ],
)
def test_a_bad_table_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text, ["answer"]).texts("answer")


def zipped(*members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for member in members:
            archive.writestr(member, "name\nAda\n")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj\nstream\n\0\x9c\nendstream", "a PDF"),
        (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "an image"),
        (b"\0\0\0\x18ftypheic\0\0", "an image"),
        (b"{\\rtf1\\ansi name\\par Ada}", "an RTF document"),
        (b"\xef\xbb\xbf\r\n<!DOCTYPE html>\n<table><tr><td>name", "a web page"),
        (zipped("[Content_Types].xml", "word/document.xml"), "a Word document"),
        (source.XLS_SIGNATURE + "WordDocument".encode("utf-16-le"), "a Word document"),
        (zipped("Index/Document.iwa"), "a Numbers or Pages document"),
        (zipped("class.csv"), "a zip archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table_is_called_what_it_is(data, kind):
    with pytest.raises(InputError, match=f"This is {kind}, not a table.*CSV"):
        read_table("class.csv", data)


@pytest.mark.parametrize("column", ["GIF89a", "PDF", "<table>", "%PDF"])
def test_a_table_may_begin_like_another_kind_of_file(column):
    assert read(f"{column},answer\n1,x\n").texts("answer") == ["x"]


def test_a_row_of_totals_is_no_data():
    assert read("name,answer,mark\nA,a\xa0b,1\nOverall average,,1\n").texts("answer") == ["a b"]
    assert read("answer,mark\nsum,1\ntotal,1\n").texts("answer") == ["sum", "total"]


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="limit of 10 rows"):
        read("a,b\n" + "1,2\n" * 11)


@pytest.mark.parametrize(
    ("text", "value"),
    [("2.00 / 3", 2 / 3), ("0,333", 0.333), ("−1", -1), ("1.250", 1.25), ("N/A", None), ("-- / 3", None)],
)
def test_a_number_is_read_as_people_type_it(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["good", "1/0", "inf", "1e999", "1_0", "1/2/2024"])
def test_text_that_is_no_number_is_refused(text):
    with pytest.raises(TutorError, match="not a number"):
        parse_number(text)


def test_a_doubtful_comma_is_settled_by_its_column_or_refused():
    assert read("id;mark\na;1,250\nb;0,5\n").numbers("mark") == [1.25, 0.5]
    with pytest.raises(InputError, match=r"line 2: In mark, '1,250' could mean 1250 or 1\.250"):
        read("id;mark\na;1,250\nb;3\n").numbers("mark")


def test_a_workbook_gives_the_sheet_with_the_table():
    rows = [[], ["id", "answer", "mark"], [7, "=1+1", 0.1 + 0.2]]
    data = write_workbook({"Notes": (["Read me"], []), "Data": (["Week 1"], rows)})
    for expected in [(), ["answer"]]:
        (row,) = read_table("t.xlsx", data, expected).rows
        assert (row.line, row.cells) == (4, ("7", "=1+1", "0.3"))
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet2.xml")


def test_a_tiny_workbook_that_spans_billions_of_cells_is_refused():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "near")
        sheet.write("XFD1048576", "far")
    with pytest.raises(InputError, match="limit"):
        read_table("t.xlsx", file.getvalue())


def test_text_in_a_csv_file_never_becomes_a_formula():
    data = write_table(["=a", "b"], [["=1+1", -2], [" @x", None], ["-3", float("nan")], ["-3+A1", 1]], "csv")
    assert data.decode() == "'=a,b\n'=1+1,-2\n' @x,\n-3,\n'-3+A1,1\n"


CELLS = st.lists(st.text(" '\"=+-@,;|\t\n1aé😀"), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None, database=None)
@given(CELLS, st.sampled_from(["csv", "tsv"]))
def test_written_text_reads_back_whole(cells, format):
    data = write_table(["id", "answer"], list(enumerate(cells)), format)
    assert [row.cells[1] for row in read_table("t", data, ["answer"]).rows] == cells


def test_a_table_that_goes_on_in_another_sheet_is_not_half_read():
    columns = ["name", "answer"]
    sheets = {"Group A": (columns, [["student-1", "a"]]), "Group B": (columns, [["student-2", "b"]])}
    with pytest.raises(InputError, match=r"'Group A' and 'Group B'.*one sheet"):
        read_table("quiz.xlsx", write_workbook(sheets))
    assert len(read_table("quiz.xlsx", write_workbook(sheets | {"Group B": (columns, [])})).rows) == 1


@pytest.mark.parametrize(
    "data",
    [
        "id\nメモリです。\n".encode("cp932"),
        "answer\nRAM\n".encode("utf-16")[:-1],
        b"\xc0\x80" * 2_000_000,
    ],
    ids=["another region", "cut short", "slow to decode"],
)
def test_text_that_cannot_be_decoded_is_refused(data):
    with pytest.raises(InputError, match=r"unknown encoding\. Save it as UTF-8"):
        read_table("answers.csv", data)


def test_western_text_is_read_whole():
    text = "“créée…” São Tomé’s ação £5m 5µm 3 kÅ ±½° x³y Þórður ¿Qué? Größe „so“ 20°C–25°C §§§§ d’Évian"
    assert read_table("answers.csv", f"answer,mark\n{text},1\n".encode("cp1252")).texts("answer") == [text]


@pytest.mark.parametrize("rows_before", [0, 3000])
@pytest.mark.parametrize("text", ["It doesn’t forward packets", "the “cell wall”", "café", "Peña", "20°C"])
@pytest.mark.parametrize(
    ("encoding", "ending"), [("mac_roman", "\r"), ("cp1252", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r")]
)
def test_a_single_accent_or_quote_is_read_from_a_mac_as_from_windows(encoding, ending, text, rows_before):
    table = ending.join(["answer,mark", *["It is a binary digit,1"] * rows_before, f"{text},0"])
    assert read_table("answers.csv", table.encode(encoding)).texts("answer")[-1] == text


def test_rows_in_utf8_and_rows_from_windows_are_both_read():
    rows = "It doesn’t forward packets\n".encode() + "A digit (chiffre élémentaire)\n".encode("cp1252")
    table = read_table("answers.csv", b"answer\n" + rows)
    assert table.texts("answer") == ["It doesn’t forward packets", "A digit (chiffre élémentaire)"]


def test_xls_shows_its_percentages_and_errors():
    table = read_table("t.xls", (Path(__file__).parents[1] / "data" / "shown-cells.xls").read_bytes())
    assert [row["answer"] for row in table.rows[:2]] == ["21%", "0.21"]
    (problem,) = error_cells(table, ["answer"])
    assert (problem.line, "the error #NAME?" in problem.cause) == (4, True)


def test_an_empty_file_gets_one_message_and_no_warning(caplog):
    with pytest.raises(InputError, match="empty"):
        read_table("answers.csv", b"")
    assert not caplog.records


def test_a_percentage_in_xlsx_is_read_as_it_is_shown():
    shown = [(0.21, "0%"), (1, 9), (0.125, "0.0 %"), (0.21, "0.00"), (21, '0"%"'), ("most", "0%")]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        workbook.add_worksheet("Notes").write(0, 0, 0.5, workbook.add_format({"num_format": "0%"}))
        cells = workbook.add_worksheet("Answers")
        cells.write(2, 27, "answer")
        for row, (value, style) in enumerate(shown, 3):
            cells.write(row, 27, value, workbook.add_format({"num_format": style}))
    table = read_table("t.xlsx", file.getvalue(), ["answer"])
    assert table.texts("answer") == ["21%", "100%", "12.5%", "0.21", "21", "most"]
    assert table.rows[0].number("answer") == 0.21


def test_a_percentage_and_a_padded_number_in_ods_are_read_as_they_are_shown():
    def cell(kind, value, repeats=1, shown=""):
        stored = f'office:{"string-value" if kind == "string" else "value"}="{value}"'
        repeated = f'table:number-columns-repeated="{repeats}"'
        text = f"<text:p>{shown}</text:p>" if shown else ""
        return f'<table:table-cell office:value-type="{kind}" {stored} {repeated}>{text}</table:table-cell>'

    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = f"""<office:document-content {names}><office:body><office:spreadsheet>
        <table:table table:name="Answers">
        <table:table-row>{"".join(cell("string", name) for name in "abcd")}</table:table-row>
        <table:table-row table:number-rows-repeated="2">{cell("float", 0.5, 2)}{cell("percentage", 0.21)}
        {cell("float", 41, shown="0041")}
        </table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", re.sub(r">\s+<", "><", content))
    assert [row.cells for row in read_table("t.ods", file.getvalue()).rows] == [
        ("0.5", "0.5", "21%", "0041")
    ] * 2


@pytest.mark.parametrize("expected", [(), ("answer",), ("name", "answer")])
@pytest.mark.parametrize("other", [["name", "answer", "comment"], ["answer", "late", "name", "comment"]])
def test_a_second_sheet_with_more_columns_is_not_dropped(other, expected):
    sheets = {"A": (["name", "answer"], [["student-1", "a"]]), "B": (other, [list("wxyz")[: len(other)]])}
    with pytest.raises(InputError, match=r"'A' and 'B'.*one sheet"):
        read_table("quiz.xlsx", write_workbook(sheets), expected)


def test_questions_and_answers_may_share_a_workbook():
    questions = ["question_id", "question", "reference"], [["1", "Why?", "So."]]
    data = write_workbook({"Q": questions, "A": (["question_id", "answer"], [["1", "Because."]])})
    assert read_table("t.xlsx", data, ["question"]).texts("reference") == ["So."]
    assert read_table("t.xlsx", data, ["question_id", "answer"]).texts("answer") == ["Because."]


@pytest.mark.parametrize(
    "answers",
    [
        ['"A binary digit', "It forwards packets", 'It is 3.5"', "digit"],
        ['"Bit" means binary digit', "It forwards packets"],
        ["digit", '"never closed'],
    ],
)
def test_a_stray_quote_in_tsv_is_text(answers):
    text = "id\tanswer\n" + "".join(f"{n}\t{each}\n" for n, each in enumerate(answers))
    assert read(text, ["answer"]).texts("answer") == answers


def test_a_cell_that_excel_quoted_in_tsv_is_one_cell():
    text = 'id\tanswer\n1\t"if a:\n\tprint(""b"")"\n2\tc\n'
    assert read(text).texts("answer") == ['if a:\n\tprint("b")', "c"]


def test_rows_written_into_one_cell_of_tsv_read_back_as_one_cell():
    data = write_table(["id", "answer"], [[1, "a\n2\tb"]], "tsv")
    assert read_table("t.tsv", data).texts("answer") == ["a\n2\tb"]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("It doesnâ€™t", "It doesn’t"),
        ("It doesnÕt fit SIMÕES", "It doesn’t fit SIMÕES"),
        ("It doesn&#39;t", "It doesn't"),
        ("It can&rsquo;t &amp; won&#x27;t", "It can’t & won't"),
        ("a&&not b or x&copy", "a&&not b or x&copy"),
        ("“x²” ﬁ", "“x²” ﬁ"),
    ],
)
def test_garbled_text_is_read_as_it_was_typed(cell, text):
    assert read(f"id,answer\n1,{cell}\n").texts("answer") == [text]


def test_an_error_cell_is_known_from_a_blank_and_from_text():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        cells = workbook.add_worksheet()
        cells.write_column(0, 0, ["id", 1, 2, 3])
        cells.write_column(0, 1, ["answer", "", "#NAME?"])
        cells.write_formula(3, 1, "=-forwards packets", None, "#NAME?")
    (problem,) = error_cells(read_table("t.xlsx", file.getvalue()), ["answer"])
    assert (problem.line, "the error #NAME?" in problem.cause) == (4, True)


def test_a_sheet_that_a_workbook_names_many_times_counts_each_time(monkeypatch):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(write_workbook({"A": (["a"], [[n] for n in range(999)])}))) as book:
        limit = sum(each.file_size for each in book.infolist()) * 2
        with zipfile.ZipFile(file, "w") as copy:
            for part in book.namelist():
                copy.writestr(part, re.sub(rb"<sheet .*?/>", lambda found: found[0] * 9, book.read(part)))
    monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", limit)
    with pytest.raises(InputError, match="unpacks to over the limit"):
        workbook_sheets("t.xlsx", file.getvalue())


def test_a_header_is_cleaned_as_a_cell_is():
    assert read("Why doesnâ€™t it\xa0melt?,cafe\u0301 \na,b\n").columns == ("Why doesn’t it melt?", "café")


@pytest.mark.parametrize("name", ["Q&amp;A", "Q&A"])
def test_a_garbled_column_is_found_by_its_name_as_written_or_as_mended(name):
    assert read("id,Q&amp;A\n1,yes\n").texts(name) == ["yes"]


def test_an_id_that_xlsx_shows_with_leading_zeros_keeps_them():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        cells = workbook.add_worksheet()
        cells.write(0, 0, "id")
        cells.write_column(1, 0, [41, 123456, 2.5, "x"], workbook.add_format({"num_format": "0000"}))
    assert read_table("t.xlsx", file.getvalue()).texts("id") == ["0041", "123456", "2.5", "x"]


@pytest.mark.parametrize("text", ["name\nStudent A\n", "name,id\nStudent A,\n"])
def test_the_fence_around_a_table_from_a_chat_is_no_row(text):
    assert read(f"```csv\n{text}```\n").texts("name") == ["Student A"]
