"""QTI 1.2, as from Canvas's classic quizzes and question banks. Tags come without their namespace."""

import html
from collections.abc import Iterator

from tutor.files.markup import Element
from tutor.script.importers.bank import BankAnswer, BankItem, add_item, number, range_answer, skip_item
from tutor.script.importers.builder import CourseBuilder, quoted
from tutor.script.importers.rich_text import RichText

_WRITTEN = ("essay_question", "short_answer_question", "numerical_question", "")
_GENERAL_FEEDBACK = "general_fb"


def read_items(builder: CourseBuilder, root: Element, seen: set[tuple[str, str]]) -> None:
    """Add the items that no earlier file had. `seen` holds their quiz and item ids, and gains this file's."""
    earlier = set(seen)
    for item in root.iter("item"):
        holders = list(item.iterancestors("assessment", "objectbank", "section"))[::-1]
        ids = holders[0].get("ident", "") if holders else "", item.get("ident", "")
        seen.add(ids)
        if ids in earlier and all(ids):
            continue
        titles = (each.get("title") or _field(each, "qtimetadata", "bank_title") for each in holders)
        _read_item(builder, " / ".join(filter(None, titles)), item)
    for drawn in root.iter("sourcebank_ref"):
        cause = "A quiz draws questions from a bank. They come only if that bank was exported too."
        builder.skip(drawn.sourceline, cause)


def _read_item(builder: CourseBuilder, topic: str, item: Element) -> None:
    texts = RichText(builder.name)
    text = texts.markdown(_html(item.find("presentation")))
    kind = _field(item, "itemmetadata/qtimetadata", "question_type")
    responses = [each for each in item.iterfind("presentation//*") if _is_response(each)]
    if kind not in _WRITTEN or [each.tag for each in responses] not in (["response_str"], ["response_num"]):
        other = kind.removesuffix("_question").replace("_", " ") or "another kind"
        skip_item(builder, item.sourceline, text or item.get("title", ""), other)
        return
    numerical = bool(item.xpath(".//response_num | .//render_fib[@fibtype != 'String']"))
    feedback = {each.get("ident", ""): each for each in item.iterfind("itemfeedback")}
    keys = list(_keys(builder, item, texts, feedback, numerical))
    right = {key.text for key in keys if key.credit > 0}
    title = item.get("title", "")
    add_item(
        builder,
        topic,
        BankItem(
            line=item.sourceline,
            name="" if title == "Question" else title,  # Canvas calls every new question so.
            text=text,
            feedback=texts.markdown(_html(feedback.get(_GENERAL_FEEDBACK))),
            # A right answer is listed once more, with no score, to give it feedback.
            keys=[key for key in keys if key.credit > 0 or key.text not in right],
            hints=[texts.markdown(_html(each)) for each in item.iterfind("itemfeedback//hintmaterial")],
            model_answer=texts.plain(_html(item.find("itemfeedback/solution"))),
            case_counts=item.find(".//varequal[@case='Yes']") is not None,
            lost=texts.lost,
        ),
    )


def _is_response(element: Element) -> bool:
    return element.tag in ("response_str", "response_num", "response_lid", "response_grp", "response_xy")


def _keys(
    builder: CourseBuilder, item: Element, texts: RichText, feedback: dict[str, Element], numerical: bool
) -> Iterator[BankAnswer]:
    conditions = item.findall("resprocessing/respcondition")
    scores = [number(builder.name, each.sourceline, each.findtext("setvar") or "0") for each in conditions]
    best = max(scores, default=0)
    for condition, score in zip(conditions, scores, strict=True):
        credit = 100 * score / best if best > 0 else 0
        shown = (feedback.get(each.get("linkrefid", "")) for each in condition.iterfind("displayfeedback"))
        correction = "" if credit > 0 else texts.markdown("".join(map(_html, shown)))
        tests = condition.xpath("conditionvar//*[starts-with(name(), 'var')][not(ancestor::not)]")
        values = {each.tag: (each.text or "").strip() for each in tests}
        low, high = values.get("vargte") or values.get("vargt"), values.get("varlte") or values.get("varlt")
        if low and high:
            ends = number(builder.name, item.sourceline, low), number(builder.name, item.sourceline, high)
            yield range_answer(*ends, credit, correction, values.get("varequal", ""))
            continue
        for test in tests:
            if test.tag in ("varequal", "varsubstring"):
                yield BankAnswer(texts.key(test.text or ""), credit, correction, "0" if numerical else "")
            else:
                label = quoted(item.get("title", ""))
                builder.skip(item.sourceline, f"An answer of {label} that is an open range is left out.")


def _field(element: Element, holder: str, label: str) -> str:
    return (element.findtext(f"{holder}/qtimetadatafield[fieldlabel='{label}']/fieldentry") or "").strip()


def _html(holder: Element | None) -> str:
    parts = []
    for each in (
        () if holder is None else holder.iter("mattext", "matemtext", "matimage", "mataudio", "matvideo")
    ):
        text = "".join(each.itertext())
        if each.tag not in ("mattext", "matemtext"):
            text = "<img>"
        elif "html" not in each.get("texttype", ""):
            text = html.escape(text.strip()).replace("\n", "<br>")
        parts.append(f"<div>{text}</div>")
    return "".join(parts)
