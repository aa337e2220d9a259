"""Cards from Quizlet and Anki: a front and a back on each line, with no header."""

import csv
import html
import io
import re
from collections.abc import Iterable, Iterator

from tutor.errors import InputError
from tutor.files.tables import Table, column_key, dated_answers, error_cells, raise_any
from tutor.script.importers.bank import BankAnswer, BankItem, add_item, skip_item
from tutor.script.importers.builder import CourseBuilder, Imported, quoted
from tutor.script.importers.rich_text import RichText, is_formatted
from tutor.script.question_table import column_sources

_HEADERS = (["term", "definition"], ["front", "back"], ["question", "answer"], ["question", "reference"])
_HEADER_WITHIN = 5
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""Around cards that were copied from a chat."""
_ANKI_SETTING = re.compile(r"\n*+#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)\n")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_GIFT = re.compile(r"^\s*(?:::|//|\$CATEGORY)|\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)?\s*\}\s*$)")
_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_ANKI_MATHS = re.compile(r"\[/?\$\$?\]")

Card = tuple[int, str, list[str]]
"""Its line, its deck and its fields."""


def is_cards(text: str) -> bool:
    """Whether a text file holds cards and not GIFT."""
    lines = [line.strip() for line in text[:100_000].split("\n") if line.strip()]
    tabbed = sum("\t" in line for line in lines)
    is_quizlet = tabbed > sum(bool(_GIFT.search(line)) for line in lines)
    return is_quizlet or bool(_ANKI_SETTING.match(text))


def is_card_table(table: Table) -> bool:
    """Under the names of a card's sides, or two columns under no name that a course or a sheet has."""
    keys = list(map(column_key, table.columns))
    is_headed = any(set(each) <= set(keys) for each in _HEADERS[:2]) and "question" not in keys
    return is_headed or (len(keys) == 2 and not column_sources(table))


def import_cards(name: str, text: str) -> Imported:
    text = _FENCE.sub("", text)
    settings, start = {}, 0
    while found := _ANKI_SETTING.match(text, start):
        settings[found[1]], start = found[2].strip(" "), found.end()
    if not settings:
        return _course(name, _quizlet_cards(text), is_html=False)
    cards = _anki_cards(name, text[start:], text.count("\n", 0, start), settings)
    return _course(name, cards, is_html=settings.get("html") == "true")


def import_card_table(table: Table) -> Imported:
    cells = [(row, cell) for row in table.rows for cell in row.cells]
    raise_any(dated_answers(cells) + error_cells(table, range(len(table.columns))))
    rows = [
        (table.line, "", list(table.columns)),
        *((row.line, "", [row[at] for at in range(len(table.columns))]) for row in table.rows),
    ]
    return _course(table.name, rows, is_html=False)


def _quizlet_cards(text: str) -> list[Card]:
    """Quizlet quotes nothing, so a line with no tab is more of the back above it."""
    cards: list[Card] = []
    for line, written in enumerate(text.split("\n"), start=1):
        if not written.strip():
            continue
        if "\t" in written or not cards or len(cards[-1][2]) == 1:
            cards.append((line, "", written.split("\t")))
        else:
            cards[-1][2][1] += f"\n{written}"
    return [(line, deck, list(map(_unquoted, fields))) for line, deck, fields in cards]


def _unquoted(field: str) -> str:
    """The file may have been through a spreadsheet, which puts quotes around some cells."""
    return field[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', field) else field


def _anki_cards(name: str, text: str, lines_above: int, settings: dict[str, str]) -> Iterator[Card]:
    separator = _SEPARATORS.get((given := settings.get("separator", "tab")).lower(), given)
    if len(separator) != 1 or separator == '"':
        raise InputError.at(name, 1, f"The separator {quoted(given)} is not one of {', '.join(_SEPARATORS)}.")
    about = {value: key for key, value in settings.items() if key.endswith(" column")}
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    line = lines_above + 1
    try:
        for cells in reader:
            named = [(about.get(str(at), ""), cell) for at, cell in enumerate(cells, start=1)]
            deck = dict(named).get("deck column", settings.get("deck", ""))
            if "".join(cells).strip():
                yield line, deck.strip().replace("::", " / "), [cell for key, cell in named if not key]
            line = lines_above + reader.line_num + 1
    except csv.Error as error:
        raise InputError.at(name, line, "A quotation mark is out of place, or a card is too long.") from error


def _course(name: str, cards: Iterable[Card], *, is_html: bool) -> Imported:
    builder = CourseBuilder(name)
    builder.notes.append("The file was read as cards: each front became a question, and its back the answer.")
    for line, deck, fields in _under_header(builder, list(cards)):
        front, back, *others = (*fields, "", "")
        if re.search(r"\{\{c\d+::", front):
            skip_item(builder, line, front, "cloze")
        elif not front.strip() or len(fields) == 1:
            builder.skip(
                line, f"The line {quoted(front + back or deck)} is not a card with a front and a back."
            )
        else:
            texts = RichText(name)
            if "".join(others).strip():
                texts.lost.add("What follows the second field")
            marked_up = is_html or is_formatted(front + back)
            front, back = (_html(each, marked_up) for each in (front, back))
            text, answer = texts.markdown(front), texts.plain(back)
            if text:
                add_item(
                    builder,
                    deck,
                    BankItem(
                        line, "", text, keys=[BankAnswer(answer, 100)] if answer else [], lost=texts.lost
                    ),
                )
            else:
                builder.skip(line, f"The front of the card {quoted(answer)} is only a picture or a sound.")
    return builder.finish()


def _under_header(builder: CourseBuilder, cards: list[Card]) -> list[Card]:
    """If a line near the top names the two sides, the cards below it, each with its front and back first."""
    for position, (_, _, names) in enumerate(cards[:_HEADER_WITHIN]):
        keys = list(map(column_key, names))
        if sides := next((each for each in _HEADERS if set(each) <= set(keys)), None):
            for line, _, fields in cards[:position]:
                builder.skip(line, f"The line {quoted(' '.join(fields))} is above the header.")
            order = list(map(keys.index, sides))
            return [(line, deck, _with_first(fields, order)) for line, deck, fields in cards[position + 1 :]]
    return cards


def _with_first(fields: list[str], order: list[int]) -> list[str]:
    if len(fields) <= max(order):
        return [" ".join(fields)]
    return [fields[at] for at in order] + [each for at, each in enumerate(fields) if at not in order]


def _html(field: str, marked_up: bool) -> str:
    source = field if marked_up else html.escape(field.strip()).replace("\n", "<br>")
    return _ANKI_MATHS.sub("$$", _SOUND.sub("<audio></audio>", source))
