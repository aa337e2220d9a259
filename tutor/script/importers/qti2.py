"""A QTI 2.1 item with one text entry or one extended text. Tags come without their namespace."""

from collections.abc import Iterator

from lxml import etree

from tutor.files.markup import Element
from tutor.script.importers.bank import BLANK, BankAnswer, BankItem, add_item, number, skip_item
from tutor.script.importers.builder import CourseBuilder
from tutor.script.importers.rich_text import RichText

_WRITTEN = ("textEntryInteraction", "extendedTextInteraction")


def read_item(builder: CourseBuilder, item: Element) -> None:
    interactions = [each for each in item.iterfind("itemBody//*") if str(each.tag).endswith("Interaction")]
    title = item.get("title") or item.get("identifier", "")
    if kind := _unsupported_kind(item, interactions):
        skip_item(builder, item.sourceline, title, kind)
        return
    (interaction,), texts = interactions, RichText(builder.name)
    body = next(item.iterfind("itemBody"))
    if item.xpath("modalFeedback | itemBody//feedbackInline | itemBody//feedbackBlock"):
        texts.lost.add("The feedback")
    # What is for the scorer's eyes alone must not become part of the question.
    hidden = body.xpath(".//rubricBlock[not(contains(@view, 'candidate'))]")
    model_answer = texts.plain("".join(_html(each) for each in hidden))
    for block in hidden:
        block.tag = "feedbackBlock"
    etree.strip_elements(body, "feedbackInline", "feedbackBlock", with_tail=False)
    declarations = item.iterfind("responseDeclaration")
    answer = (
        each for each in declarations if each.get("identifier") == interaction.get("responseIdentifier")
    )
    keys = [key for each in answer for key in _keys(builder, item, each)]
    if interaction.tag == "textEntryInteraction":
        interaction.tag, interaction.text = "span", BLANK
    exact_case = item.xpath(".//mapEntry[@caseSensitive='true'] | .//stringMatch[@caseSensitive='true']")
    text = texts.markdown(_html(body))
    read = BankItem(
        item.sourceline,
        title,
        text,
        keys=keys,
        model_answer=model_answer,
        case_counts=bool(exact_case) or _differ_by_case(keys),
        lost=texts.lost,
    )
    add_item(builder, "", read)


def _differ_by_case(keys: list[BankAnswer]) -> bool:
    """Tell whether two answers earn different credit for letter case alone, as "York" and "york" may."""
    folded = [(key.text.casefold(), key.credit) for key in keys]
    return len(set(folded)) > len(dict(folded))


def _unsupported_kind(item: Element, interactions: list[Element]) -> str:
    if item.find("templateProcessing") is not None:
        return "calculated"
    if len(interactions) != 1:
        return "several parts" if interactions else "description"
    return "" if interactions[0].tag in _WRITTEN else str(interactions[0].tag).removesuffix("Interaction")


def _keys(builder: CourseBuilder, item: Element, declaration: Element) -> Iterator[BankAnswer]:
    points = {
        each.get("mapKey", ""): number(builder.name, each.sourceline, each.get("mappedValue", "0"))
        for each in declaration.iterfind("mapping/mapEntry")
    }
    best = max(points.values(), default=0)
    credits = {(each.text or "").strip(): 100.0 for each in declaration.iterfind("correctResponse/value")}
    credits = {text: 100 * each / best if best > 0 else 0 for text, each in points.items()} | credits
    tolerance = ""
    if declaration.get("baseType") in ("integer", "float"):
        tolerance = "0"
        for equal in item.iterfind("responseProcessing//equal[@tolerance]"):
            amounts = [
                number(builder.name, equal.sourceline, each) for each in equal.get("tolerance", "").split()
            ]
            tolerance = f"{min(amounts, default=0):.12g}{'%' * (equal.get('toleranceMode') == 'relative')}"
    return (BankAnswer(text, credit, tolerance=tolerance) for text, credit in credits.items())


def _html(block: Element) -> str:
    for own in list(block.iter("itemBody", "prompt", "rubricBlock", "extendedTextInteraction")):
        own.tag = "div"
    etree.cleanup_namespaces(block)
    return etree.tostring(block, encoding="unicode", method="html", with_tail=False)
