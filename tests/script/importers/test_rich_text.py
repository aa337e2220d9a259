"""What a student sees of an imported question is what its author saw."""

import time
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.errors import InputError
from tutor.files.tables import write_table
from tutor.script.importers import import_course
from tutor.web.markup import markdown, plain


def moodle(text, more="", format="html", kind="essay", before=""):
    stem = f'<questiontext format="{format}"><text>{escape(text)}</text></questiontext>'
    bank = f'<quiz>{before}<question type="{kind}">{stem}{more}</question></quiz>'
    return import_course("bank.xml", bank.encode())


def text_of(imported):
    (question,) = imported.course.questions
    return question.text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>Is V=IR + 2 in a_b [x] &amp; y?</p>", "Is V=IR + 2 in a_b [x] & y?"),
        ("<p>It's 1. (Or 2) - why?!</p>", "It's 1. (Or 2) - why?!"),
        ("<p>2*3*4 = __init__</p>", r"2\*3\*4 = \_\_init\_\_"),
        (r"<p>Is \( \frac{a}{b} &lt; c_1 \)?</p>", r"Is $\frac{a}{b} < c_1$?"),
        (r"<p>Solve</p><p>\[ a \\ b \]</p><p>for 2\(x\)</p>", "Solve\n\n$$a \\\\ b$$\n\nfor 2 $x$"),
        (r"What does <code>\(a*\)</code> match?", r"What does `\(a*\)` match?"),
        ("Is <math><msup><mi>x</mi><mn>2</mn></msup></math> even?", "Is $x^{2}$ even?"),
        (r'Is <img class="equation_image" data-equation-content="a&gt;\pi"> so?', r"Is $a>\pi$ so?"),
        ("CO<sub>2</sub>, 10<sup>-3</sup>, e<sup>kt</sup>, 1<sup>st</sup>", "CO₂, 10⁻³, e^(kt), 1st"),
        ('<ol start="3"><li>a</li><li>b</li></ol>', "3. a\n4. b"),
        ('See <a href="https://example.org/a (b)">it</a>', "See [it](https://example.org/a%20%28b%29)"),
        ('They <span style="text-decoration: underline">fish</span>', "They [fish]{.underline}"),
        ("one<br>\n two<br><br>three<br>", "one  \ntwo\n\nthree"),
        (r"<table><tr><th>a</th></tr><tr><td>\(|x|\)</td></tr></table>", "| a |\n| --- |\n| $\\|x\\|$ |"),
    ],
)
def test_html_arrives_as_markdown_with_nothing_lost(html, text):
    imported = moodle(html)
    assert (text_of(imported), imported.skipped) == (text, [])


@pytest.mark.parametrize("format", ["html", "plain_text"])
@settings(derandomize=True, deadline=None, database=None)
@given(words=st.lists(st.text("a1*_`$#>-+.![]()<&;~|=:", min_size=1, max_size=5), min_size=1, max_size=5))
def test_any_symbols_are_shown_as_they_were_written(format, words):
    text = " ".join(words).replace("$$", "$a$").replace("$$", "$")
    assert plain(text_of(moodle(escape(text) if format == "html" else text, format=format))) == text


@pytest.mark.parametrize(
    ("html", "lost"),
    [
        ('Name the <span style="color: red">red</span> word', "The colour"),
        ('<table><tr><td colspan="2">a</td></tr></table>', "merging"),
        ('<ol type="a"><li>b</li></ol>', "lettering"),
        ('Read <a href="@@PLUGINFILE@@/a.pdf">this</a>', "A link"),
        ("<b>Note:</b>this", "bold"),
    ],
)
def test_what_markdown_cannot_hold_is_named(html, lost):
    imported = moodle(html)
    (problem,) = imported.skipped
    assert lost in problem.cause and "*" not in markdown(text_of(imported))


def test_a_picture_in_feedback_is_named_too():
    feedback = '<generalfeedback><text>See &lt;img src="a.png"&gt;</text></generalfeedback>'
    assert "picture" in moodle("Why?", feedback).skipped[0].cause


@pytest.mark.parametrize(
    "html",
    [
        '<span lang="de" class="multilang">Warum</span> <span class="multilang" lang="en">Why</span> so?',
        "{mlang de}Warum{mlang}{mlang en_us}Why{mlang} so?",
    ],
)
def test_only_the_english_of_several_languages_arrives(html):
    imported = moodle(html)
    assert (text_of(imported), "other languages" in imported.skipped[0].cause) == ("Why so?", True)


def test_hidden_questions_letter_case_and_category_paths():
    before = (
        '<question type="category"><category><text>$course$/top/Biology/Week 1</text></category></question>'
        '<question type="essay"><name><text>Old</text></name><hidden>1</hidden></question>'
    )
    answer = '<usecase>1</usecase><answer fraction="100"><text>Co</text></answer>'
    imported = moodle("Cobalt?", answer, kind="shortanswer", before=before)
    assert (imported.course.topics[0].title, text_of(imported)) == ("Biology / Week 1", "Cobalt?")
    assert "“Old” is hidden" in imported.skipped[0].cause
    assert imported.course.questions[0].expectations[0].case_sensitive


def test_a_model_answer_keeps_its_maths_and_no_other_markup():
    html = "<p>It is <b>2*3</b> or <math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>.</p>"
    (question,) = moodle("What?", f"<graderinfo><text>{escape(html)}</text></graderinfo>").course.questions
    assert question.expectations[0].answers == (r"It is 2*3 or $\frac{3}{4}$.",)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Is 2*3*4 or (a+b)*(c+d)*e like __init__?", "Is 2*3*4 or (a+b)*(c+d)*e like __init__?"),
        ("Why is `a*b*c` **not** _so_?", "Why is <code>a*b*c</code> <strong>not</strong> <em>so</em>?"),
        (r"Is \(x^2\) or $y_1*y_2*z$ so?", "<msup><mi>x</mi><mn>2</mn></msup>"),
    ],
)
def test_a_spreadsheets_question_keeps_its_asterisks(typed, shown):
    data = write_table(["question", "answer", "hint"], [[typed, "a", typed]], "csv")
    (question,) = import_course("c.csv", data).course.questions
    assert shown in markdown(question.text) and question.expectations[0].hints[0].text == question.text


def test_gift_keeps_an_escaped_line_break_and_not_a_wrapped_line():
    assert text_of(import_course("b.gift", b"One\\ntwo\nthree {=a}")) == "One  \ntwo three"


@pytest.mark.parametrize(
    ("keys", "answers"), [("=cat = dog", ("cat", "dog")), ("\n=cat = dog\n", ("cat = dog",))]
)
def test_gift_says_how_it_read_a_bare_equals_sign(keys, answers):
    imported = import_course("b.gift", f"Pet? {{{keys}}}".encode())
    assert (imported.course.questions[0].expectations[0].answers, len(imported.notes)) == (answers, 1)


@pytest.mark.parametrize(
    "unit", ["\\(", "$$ a $", "`", "<b>", "<pre", "<math ", "<img ", "{mlang a}", "<span lang "]
)
def test_a_long_run_of_openings_is_refused_quickly(unit):
    start = time.process_time()
    with pytest.raises(InputError, match=r"limit|deeply|characters"):
        moodle("x" + unit * 15_000 + "x" * 10_000)
    assert time.process_time() - start < 5
