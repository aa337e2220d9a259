"""Moodle XML question banks."""

from tutor.files.markup import Element
from tutor.script.importers.bank import BankAnswer, BankItem, add_item, category_title, number, skip_item
from tutor.script.importers.builder import CourseBuilder, Imported, quoted
from tutor.script.importers.rich_text import RichText, Style

_KINDS = {
    "calculatedmulti": "calculated",
    "calculatedsimple": "calculated",
    "cloze": "embedded answers",
    "ddimageortext": "drag and drop",
    "ddmarker": "drag and drop",
    "ddwtos": "drag and drop",
    "gapselect": "missing words",
    "multichoice": "multiple choice",
    "randomsamatch": "matching",
    "truefalse": "true or false",
}
_STYLES: dict[str, Style] = {"plain_text": "plain", "markdown": "markdown", "moodle_auto_format": "auto"}


def import_moodle(name: str, quiz: Element) -> Imported:
    builder = CourseBuilder(name)
    topic = ""
    for question in quiz.iterchildren("question"):
        kind, texts = question.get("type", "unknown"), RichText(name)
        label = texts.in_english(_raw(question.find("name")))
        if kind == "category":
            topic = category_title(texts.in_english(_raw(question.find("category"))))
        elif kind not in ("essay", "shortanswer", "numerical"):
            label = label or texts.plain(*_styled(question.find("questiontext")))
            skip_item(builder, question.sourceline, label, _KINDS.get(kind, kind))
        elif _is_on(question, "hidden"):
            builder.skip(
                question.sourceline, f"{quoted(label)} is hidden in Moodle, as deleted questions are."
            )
        else:
            add_item(builder, topic, _item(name, label, question, texts))
    return builder.finish()


def _item(name: str, label: str, question: Element, texts: RichText) -> BankItem:
    def markdown(field: Element | None) -> str:
        return texts.markdown(*_styled(field))

    unit, keys = _unit(question, texts), []
    for answer in filter(_raw, question.iterchildren("answer")):
        text, tolerance = texts.key(_raw(answer)), ""
        credit = number(name, answer.sourceline, answer.get("fraction", "0"), "fraction")
        if question.get("type") == "numerical" and text != "*":
            given = (answer.findtext("tolerance") or "").strip() or "0"
            text, tolerance = (
                f"{text} {unit}".strip(),
                f"{abs(number(name, answer.sourceline, given, 'tolerance')):.12g}",
            )
        keys.append(
            BankAnswer(text, credit, "" if credit > 0 else markdown(answer.find("feedback")), tolerance)
        )
    if _raw(question.find("responsetemplate")):
        texts.lost.add("The response template")
    return BankItem(
        line=question.sourceline,
        name=label,
        text=markdown(question.find("questiontext")),
        feedback=markdown(question.find("generalfeedback")),
        keys=keys,
        hints=list(filter(None, map(markdown, question.iterchildren("hint")))),
        model_answer=texts.plain(*_styled(question.find("graderinfo"))),
        case_counts=_is_on(question, "usecase"),
        has_wildcards=True,
        lost=texts.lost,
    )


def _unit(question: Element, texts: RichText) -> str:
    """Return the unit that the answers are in, if students must give one."""
    units = [(each.text or "").strip() for each in question.iterfind("units/unit/unit_name")]
    if units and _is_on(question, "unitgradingtype"):
        return units[0]
    if units:
        texts.lost.add(f"The optional unit {quoted(units[0])}")
    return ""


def _is_on(question: Element, setting: str) -> bool:
    return (question.findtext(setting) or "").strip().lower() not in ("", "0", "false")


def _styled(field: Element | None) -> tuple[str, Style]:
    return _raw(field), "html" if field is None else _STYLES.get(field.get("format", ""), "html")


def _raw(field: Element | None) -> str:
    text = None if field is None else field.find("text")
    return "" if text is None else "".join(text.itertext()).strip()
