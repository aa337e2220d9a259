import io
import zipfile

import pytest

from tutor import Grader
from tutor.assessment.assess import Answer, assess
from tutor.errors import InputError
from tutor.files import markup
from tutor.script.importers import import_course

FILL_IN = '<response_str ident="r"><render_fib/></response_str>'


def item(kind, text, conditions="", response=FILL_IN):
    return f"""<item ident="{kind}" title="Question"><itemmetadata><qtimetadata><qtimetadatafield>
    <fieldlabel>question_type</fieldlabel><fieldentry>{kind}_question</fieldentry>
    </qtimetadatafield></qtimetadata></itemmetadata>
    <presentation><material><mattext texttype="text/html">{text}</mattext></material>{response}</presentation>
    <resprocessing>{conditions}</resprocessing>
    <itemfeedback ident="general_fb"><material><mattext>Mind 2*3*4.</mattext></material></itemfeedback>
    <itemfeedback ident="no"><material><mattext>That keeps files.</mattext></material></itemfeedback>
    </item>"""


def condition(tests, score=None):
    result = f"<setvar>{score}</setvar>" if score else '<displayfeedback linkrefid="no"/>'
    return f"<respcondition><conditionvar>{tests}</conditionvar>{result}</respcondition>"


def quiz(*items):
    return (
        '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="a" title="Week 1"><section>{"".join(items)}</section></assessment>'
        "</questestinterop>"
    )


def item_2_1(body, declared="", base="string", more=""):
    return f"""<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" title="Item">
    <responseDeclaration identifier="R" baseType="{base}">{declared}</responseDeclaration>
    <itemBody>{body}</itemBody>{more}</assessmentItem>"""


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


SHORT = item(
    "short_answer",
    "&lt;p&gt;Which is &lt;b&gt;volatile&lt;/b&gt;?&lt;/p&gt;",
    condition("<varequal>RAM</varequal>")
    + condition("<varequal>disk</varequal>")
    + condition("<varequal>RAM</varequal><varequal>A*</varequal>", 100),
)
CHOICE = item("multiple_choice", "Pick one", response="<response_lid/>")
ENTRY = '<textEntryInteraction responseIdentifier="R"/>'


def test_a_quiz_from_canvas_gives_its_written_questions_and_names_the_rest():
    imported = import_course("quiz.xml", quiz(SHORT, CHOICE, item("essay", "Why?")).encode())
    short, essay = imported.course.questions
    assert (imported.course.topics[0].title, short.text) == ("Week 1", "Which is **volatile**?")
    assert (short.expectations[0].answers, short.summary) == (("RAM", "A*"), r"Mind 2\*3\*4.")
    assert [(each.answers, each.correction) for each in short.misconceptions] == [
        (("disk",), "That keeps files.")
    ]
    (problem,) = imported.skipped
    assert "“Pick one”" in problem.cause and "multiple choice" in problem.cause
    assert (essay.text, essay.expectations) == ("Why?", ())


def test_a_zip_gives_each_question_once():
    members = {
        "imsmanifest.xml": "<manifest/>",
        "a/assessment_qti.xml": quiz(SHORT),
        "non_cc_assessments/a.xml.qti": quiz(SHORT, CHOICE),
        "other.xml": item_2_1(f"<p>Say {ENTRY}</p>"),
    }
    imported = import_course("course.zip", zipped(members))
    assert [each.text for each in imported.course.questions] == ["Which is **volatile**?", "Say _____"]
    assert [each.line for each in imported.skipped] == [None]
    with pytest.raises(InputError, match="holds no questions"):
        import_course("course.zip", zipped({"a.xml": "<a/>"}))


def test_the_files_of_a_zip_share_one_limit_on_tags(monkeypatch):
    text = quiz(SHORT)
    monkeypatch.setattr(markup, "MAX_ELEMENTS", text.count("<") + text.count("="))
    assert import_course("course.zip", zipped({"a.xml": text})).course.questions
    with pytest.raises(InputError, match="tags and attributes"):
        import_course("course.zip", zipped({"a.xml": text, "b.xml": text}))


def test_a_text_entry_gives_away_nothing_meant_for_the_scorer():
    body = f"""<p>Water is {ENTRY}.<feedbackInline>It is H2O.</feedbackInline></p>
    <p>Why <math xmlns="http://www.w3.org/1998/Math/MathML"><msqrt><mi>x</mi></msqrt></math>?</p>"""
    declared = """<correctResponse><value>H2O</value></correctResponse><mapping>
    <mapEntry mapKey="HOH" mappedValue="2"/><mapEntry mapKey="wet" mappedValue="1"/></mapping>"""
    imported = import_course("i.xml", item_2_1(body, declared).encode())
    (question,) = imported.course.questions
    assert question.text == "Water is _____.\n\nWhy $\\sqrt{x}$?"
    assert set(question.expectations[0].answers) == {"H2O", "HOH"}
    for words, problem in zip(["feedback", "“wet”"], imported.skipped, strict=True):
        assert words in problem.cause


def test_an_extended_text_takes_its_answer_from_the_scorers_rubric():
    body = """<rubricBlock view="scorer"><p>The Moon pulls.</p></rubricBlock>
    <extendedTextInteraction responseIdentifier="R"><prompt>Why tides?</prompt></extendedTextInteraction>"""
    (question,) = import_course("i.xml", item_2_1(body).encode()).course.questions
    assert (question.text, question.expectations[0].answers) == ("Why tides?", ("The Moon pulls.",))


NUMBERS = {
    "canvas.xml": quiz(item("numerical", "g?", condition("<vargte>9.7</vargte><varlte>9.9</varlte>", 100))),
    "qti.xml": item_2_1(
        f"g? {ENTRY}",
        "<correctResponse><value>9.8</value></correctResponse>",
        "float",
        '<responseProcessing><equal toleranceMode="absolute" tolerance="0.1 0.1"/></responseProcessing>',
    ),
    "moodle.xml": """<quiz><question type="numerical"><questiontext><text>g?</text></questiontext>
    <answer fraction="100"><text>9.8</text><tolerance>0.1</tolerance></answer></question></quiz>""",
    "margin.gift": "g? {#9.8:0.1}",
    "range.gift": "g? {#\n=%100%9.7..9.9#Yes\n~#No\n}",
}


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_arrives_with_its_tolerance(name):
    imported = import_course(name, NUMBERS[name].encode())
    (idea,) = imported.course.questions[0].expectations
    assert (idea.answers, idea.kind, idea.tolerance) == (("9.8",), "number", "0.1")
    assert not imported.skipped


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [("0", True), ("0.1", False), ("41.6", True), ("42.6", False), ("7.000005", True), ("7.001", False)],
)
def test_right_answers_that_differ_in_tolerance_each_keep_their_own(answer, is_right):
    ranges = [("0", "0"), ("41.5", "42.5"), ("6.99999", "7.00001")]
    conditions = "".join(condition(f"<vargte>{a}</vargte><varlte>{b}</varlte>", 100) for a, b in ranges)
    imported = import_course("quiz.xml", quiz(item("numerical", "Give a root.", conditions)).encode())
    (question,) = imported.course.questions
    assert question.expectations[0].answers == ("0 ± 0", "42 ± 0.5", "7 ± 1e-05")
    (assessed,) = assess(Grader("What?", "It is.", matcher="lexical").matcher, [Answer(answer, question)])
    assert (assessed.verdict == "correct", imported.skipped) == (is_right, [])


def test_less_credit_for_other_capitals_makes_the_idea_case_sensitive():
    declared = """<correctResponse><value>York</value></correctResponse><mapping>
    <mapEntry mapKey="York" mappedValue="1"/><mapEntry mapKey="york" mappedValue="0.5"/></mapping>"""
    (question,) = import_course("i.xml", item_2_1(f"Sun of {ENTRY}", declared).encode()).course.questions
    assert question.expectations[0].case_sensitive
