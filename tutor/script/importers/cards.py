"""Cards from Quizlet and Anki: a front and a back on each line, with no header."""

import csv
import html
import io
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tutor.errors import InputError
from tutor.files.source import mended
from tutor.files.tables import Table, column_key, dated_answers, error_cells, raise_any
from tutor.script.ids import usual_spellings
from tutor.script.importers.bank import BankAnswer, BankItem, add_item, skip_item
from tutor.script.importers.builder import CourseBuilder, Imported, quoted
from tutor.script.importers.rich_text import RichText, is_formatted
from tutor.script.question_table import column_sources

_HEADERS = (["term", "definition"], ["front", "back"], ["question", "answer"], ["question", "reference"])
_HEADER_WITHIN = 5
_FENCE_LINE = re.compile(r"^```\w* *$", re.MULTILINE)
_ENTITY_IN_A_WORD = re.compile(r"[^\W\d_]&#?\w+;[^\W\d_]")
_ANKI_SETTING = re.compile(r"\n*+#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)\n")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_QUOTED = r'"(?:[^"]|"")*+"'
_FIELD_AFTER_A_TAB = re.compile(rf"\t({_QUOTED}(?![^\t])|[^\t]*)")
_GIFT = re.compile(r"^\s*(?:::|//|\$CATEGORY)|\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)?\s*\}\s*$)")
_CLOZE = re.compile(r"\{\{c\d+::")
_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_ANKI_MATHS = re.compile(r"\[/?\$\$?\]")


class Card(NamedTuple):
    line: int
    deck: str
    fields: list[str]


def is_cards(text: str) -> bool:
    """Tell whether a text file holds cards and not GIFT."""
    lines = [line.strip() for line in text[:100_000].split("\n") if line.strip()]
    tabbed = sum("\t" in line for line in lines)
    is_quizlet = tabbed > sum(bool(_GIFT.search(line)) for line in lines)
    return is_quizlet or bool(_ANKI_SETTING.match(text))


def is_card_table(table: Table) -> bool:
    """Tell whether the header names a card's sides, or has two columns and none that a course has."""
    keys = list(map(column_key, table.columns))
    is_headed = any(set(each) <= set(keys) for each in _HEADERS[:2]) and "question" not in keys
    return is_headed or (len(keys) == 2 and not column_sources(table))


def import_cards(name: str, text: str) -> Imported:
    """Import a text file of cards.

    A line of backticks goes wherever it stands, or it would continue the answer above it. Cards may teach
    entities such as "&lt;", so they count as garbled only in a file that has one inside a word.
    """
    text, is_escaped = _FENCE_LINE.sub("", text), bool(_ENTITY_IN_A_WORD.search(text))
    builder, settings, start = CourseBuilder(name), {}, 0
    while found := _ANKI_SETTING.match(text, start):
        settings[found[1]], start = found[2].strip(" "), found.end()
    if not settings:
        return _course(builder, _quizlet_cards(builder, text), is_html=False, is_escaped=is_escaped)
    cards = _anki_cards(name, text[start:], text.count("\n", 0, start), settings)
    return _course(builder, list(cards), is_html=settings.get("html") == "true", is_escaped=is_escaped)


def import_card_table(table: Table) -> Imported:
    """Import a table of cards. What was taken for its header may be the first card, so that is read too."""
    positions = range(len(table.columns))
    rows = [(row.line, row.cells) for row in (table.header, *table.rows)]
    whole = Table(table.name, [f"column {at + 1}" for at in positions], rows)
    cells = [(row, cell) for row in whole.rows for cell in row.cells]
    raise_any(dated_answers(cells) + error_cells(whole, positions))
    cards = [Card(row.line, "", list(row.cells)) for row in whole.rows]
    return _course(CourseBuilder(table.name), cards, is_html=False, is_escaped=True)


def _quizlet_cards(builder: CourseBuilder, text: str) -> list[Card]:
    """Quizlet quotes nothing, so a line with no tab continues the back of the card above it.

    That line may also be a heading or a chat assistant's farewell, so a note names each such card.
    """
    cards: list[Card] = []
    for line, written in enumerate(text.split("\n"), start=1):
        if not written.strip():
            continue
        if "\t" in written or not cards or len(cards[-1].fields) == 1:
            front, tab, rest = written.partition("\t")
            cards.append(Card(line, "", [front, *_FIELD_AFTER_A_TAB.findall(tab + rest)]))
            continue
        front, back, *_ = cards[-1].fields
        if "\n" not in back:
            builder.notes.append(
                f"The line {quoted(written)} has no tab, so it continues the back of {quoted(front)}."
            )
        cards[-1].fields[1] += f"\n{written}"
    if len(cards) == 1 and (joined := cards[0].fields[1:-1]) and all(";" in each for each in joined):
        cause = "The cards are on one line, with semicolons between them. Export them with a line for each."
        raise InputError.at(builder.name, cards[0].line, cause)
    return [card._replace(fields=list(map(_unquoted, card.fields))) for card in cards]


def _unquoted(field: str) -> str:
    """The file may have been through a spreadsheet, which puts quotes around some cells."""
    return field[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, field) else field


def _anki_cards(name: str, text: str, lines_above: int, settings: dict[str, str]) -> Iterator[Card]:
    separator = _SEPARATORS.get((given := settings.get("separator", "tab")).lower(), given)
    if len(separator) != 1 or separator == '"':
        raise InputError.at(name, 1, f"The separator {quoted(given)} is not one of {', '.join(_SEPARATORS)}.")
    if text.strip() and separator not in text:
        cause = f"No card has the separator {quoted(given)}. Name the right one in a #separator line."
        raise InputError.at(name, 1, cause)
    about = {value: key for key, value in settings.items() if key.endswith(" column")}
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    line = lines_above + 1
    try:
        for cells in reader:
            named = [(about.get(str(at), ""), cell) for at, cell in enumerate(cells, start=1)]
            deck = dict(named).get("deck column", settings.get("deck", ""))
            if "".join(cells).strip():
                fields = [cell for key, cell in named if not key]
                yield Card(line, deck.strip().replace("::", " / "), fields)
            line = lines_above + reader.line_num + 1
    except csv.Error as error:
        raise InputError.at(name, line, "A quotation mark is out of place, or a card is too long.") from error


def _course(builder: CourseBuilder, cards: list[Card], *, is_html: bool, is_escaped: bool) -> Imported:
    builder.notes.append("The file was read as cards: each front became a question, and its back the answer.")
    decks = usual_spellings(card.deck for card in cards)  # Anki ignores letter case in a deck's name.
    for card in _without_heading(builder, cards):
        _add_card(builder, card._replace(deck=decks[card.deck]), is_html=is_html, is_escaped=is_escaped)
    return builder.finish()


def _add_card(builder: CourseBuilder, card: Card, *, is_html: bool, is_escaped: bool) -> None:
    front, back, *others = (*card.fields, "", "")
    if _CLOZE.search(front):
        skip_item(builder, card.line, front, "cloze")
        return
    if not front.strip() or len(card.fields) == 1:
        written = quoted(front + back or card.deck)
        builder.skip(card.line, f"The line {written} is not a card with a front and a back.")
        return
    texts = RichText(builder.name)
    if "".join(others).strip():
        texts.lost.add("What follows the second field")
    if not (is_html or is_formatted(front + back)):
        front, back = (_as_html(mended(each, entities=is_escaped)) for each in (front, back))
    text, answer = texts.markdown(_without_anki_tags(front)), texts.plain(_without_anki_tags(back))
    if text:
        answers = [BankAnswer(answer, 100)] if answer else []
        add_item(builder, card.deck, BankItem(card.line, "", text, keys=answers, lost=texts.lost))
    else:
        builder.skip(card.line, f"The front of the card {quoted(answer)} is only a picture or a sound.")


def _without_heading(builder: CourseBuilder, cards: list[Card]) -> list[Card]:
    """Skip the title lines. If a header names the two sides, put each card's front and back first."""
    for position, header in enumerate(cards[:_HEADER_WITHIN]):
        keys = list(map(column_key, header.fields))
        if sides := next((each for each in _HEADERS if set(each) <= set(keys)), None):
            _skip_titles(builder, cards[:position], "the header")
            order = list(map(keys.index, sides))
            return [card._replace(fields=_with_first(card.fields, order)) for card in cards[position + 1 :]]
    titles = [] if all(map(_is_title, cards)) else list(takewhile(_is_title, cards))
    _skip_titles(builder, titles, "the first card with a front and a back")
    return cards[len(titles) :]


def _is_title(card: Card) -> bool:
    """A title fills one cell of its row, and a spreadsheet saves it with the separators of the others."""
    return sum(bool(each.strip()) for each in card.fields) < 2 and not _CLOZE.search("".join(card.fields))


def _skip_titles(builder: CourseBuilder, titles: list[Card], below: str) -> None:
    for title in titles:
        builder.skip(title.line, f"The line {quoted(' '.join(title.fields))} is above {below}.")


def _with_first(fields: list[str], order: list[int]) -> list[str]:
    if len(fields) <= max(order):
        return [" ".join(fields)]
    return [fields[at] for at in order] + [each for at, each in enumerate(fields) if at not in order]


def _as_html(plain: str) -> str:
    return html.escape(plain.strip()).replace("\n", "<br>")


def _without_anki_tags(source: str) -> str:
    """Replace Anki's own tags for maths and sound with their usual forms."""
    return _ANKI_MATHS.sub("$$", _SOUND.sub("<audio></audio>", source))
