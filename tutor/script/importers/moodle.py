"""Moodle XML question banks."""

import math

from tutor.errors import InputError
from tutor.files.markup import Element, parse_xml
from tutor.script.importers.bank import Item, Key, add_item, category_title, skip_item
from tutor.script.importers.draft import Draft, Imported
from tutor.script.importers.rich_text import has_media, plain_text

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


def import_moodle(name: str, data: bytes) -> Imported:
    quiz = parse_xml(name, data.lstrip())
    if quiz.tag != "quiz":
        raise InputError.at(name, quiz.sourceline, "This is not Moodle XML, whose outer element is <quiz>.")
    draft = Draft(name)
    topic = ""
    for question in quiz.iterchildren("question"):
        kind = question.get("type", "unknown")
        if kind == "category":
            topic = category_title(_raw(question.find("category")))
        elif kind in ("essay", "shortanswer"):
            add_item(draft, topic, _item(name, question))
        else:
            label = _raw(question.find("name")) or _text(name, question.find("questiontext"))
            skip_item(draft, question.sourceline, label, _KINDS.get(kind, kind))
    return draft.finish()


def _item(name: str, question: Element) -> Item:
    answers = [answer for answer in question.iterchildren("answer") if _raw(answer)]
    return Item(
        line=question.sourceline,
        name=_raw(question.find("name")),
        text=_text(name, question.find("questiontext")),
        has_media=has_media(_raw(question.find("questiontext"))),
        feedback=_text(name, question.find("generalfeedback")),
        keys=[Key(_raw(each), _credit(name, each), _text(name, each.find("feedback"))) for each in answers],
        hints=list(filter(None, (_text(name, hint) for hint in question.iterchildren("hint")))),
        model_answer=_text(name, question.find("graderinfo")),
    )


def _credit(name: str, answer: Element) -> float:
    fraction = answer.get("fraction", "0")
    try:
        credit = float(fraction.replace(",", "."))
    except ValueError:
        credit = math.nan
    if not math.isfinite(credit):
        raise InputError.at(
            name, answer.sourceline, f"The fraction {fraction!r} is not a percentage such as 100."
        )
    return credit


def _text(name: str, field: Element | None) -> str:
    if field is not None and field.get("format") in ("plain_text", "markdown"):
        return _raw(field)
    return plain_text(name, _raw(field))


def _raw(field: Element | None) -> str:
    text = None if field is None else field.find("text")
    return "" if text is None else "".join(text.itertext()).strip()
