"""YAML as a tree of text that knows its lines.

The tree is built from the parser's events, so no tag is ever resolved (`no` and `1.10` stay text) and a
limit stops the reading at the point where it is passed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from tutor.errors import InputError, Problem

MAX_DEPTH = 20
MAX_VALUES = 500_000
MAX_CHARACTERS = 20_000_000

_YamlParser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_TOO_DEEP = f"The nesting is over the limit of {MAX_DEPTH} levels."
_QUOTE_IT = "Put the text in quotes if it holds a colon and a space, or starts with a symbol or a quote."


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    line: int
    """The value of a key has the line of that key."""
    bare: bool = False
    """This says whether this is text without quotes.

    Only such text can mean a missing value, as `null` does.
    """


def parse_tree(name: str, text: str) -> tuple[Node, list[Problem]]:
    """Return the document, and the faults that did not stop it from being read."""
    if unprintable := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, unprintable.start()) + 1
        raise InputError.at(name, line, f"Remove the invisible character {unprintable[0]!r}.")
    builder = _Builder(name, yaml.parse(text, Loader=_YamlParser))
    try:
        return builder.document(), builder.problems
    except yaml.MarkedYAMLError as error:
        raise InputError([*builder.problems, _syntax_problem(name, text, error)]) from error


def _syntax_problem(name: str, text: str, error: yaml.MarkedYAMLError) -> Problem:
    unfinished = "quoted scalar" in (error.context or "") or "simple key" in (error.context or "")
    mark = error.context_mark if unfinished else error.problem_mark
    lines = text.split("\n")
    line = min(mark.line if mark else 0, len(lines) - 1)
    if "nesting depth" in (error.problem or ""):  # The parser looks ahead, and met its own limit first.
        return Problem(_TOO_DEEP, name, line + 1)
    if re.match(r" *\t", lines[line]):
        return Problem("The line is indented with a tab. YAML needs spaces.", name, line + 1)
    if odd := re.search(r"^ *\xa0|^ *(- )?\w+:\xa0", text, re.MULTILINE):
        cause = "A no-break space, as copied from a web page, stands where YAML needs a plain one."
        return Problem(cause, name, text.count("\n", 0, odd.start()) + 1)
    if "end of stream" in (error.problem or ""):
        return Problem("A quotation mark is opened here and never closed.", name, line + 1)
    advice = "Use 'single quotes' around a backslash." if "escape" in (error.problem or "") else _QUOTE_IT
    return Problem(
        f"This is not valid YAML ({error.problem}). Check the indentation. {advice}", name, line + 1
    )


class _Builder:
    def __init__(self, name: str, events: Iterator[yaml.Event]) -> None:
        self.problems: list[Problem] = []
        self._name = name
        self._events = events
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = self._characters = 0

    def document(self) -> Node:
        documents = [
            self._node(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        filled = [document for document in documents if document.value]
        if not filled:
            raise InputError.at(self._name, None, "The file is empty.")
        if len(filled) > 1:
            self._report(filled[1].line, "A second document starts here. Keep one course in a file.")
        return filled[0]

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        line = event.start_mark.line + 1
        if depth > MAX_DEPTH:
            raise InputError.at(self._name, line, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", line)
        if tag := getattr(event, "tag", None):
            self._report(line, f"YAML tags ({tag}) are not allowed. Put text that starts with ! in quotes.")
        values, characters = self._values, self._characters
        if isinstance(event, yaml.ScalarEvent):
            node = Node(
                event.value.strip() if event.style in ("|", ">") else event.value, line, not event.style
            )
            self._spend(line, 1, len(event.value))
        else:
            self._spend(line, 1, 0)
            children = self._children(depth + 1)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Node(children if is_list else self._mapping(children), line)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _children(self, depth: int) -> list[Node]:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth))
        return children

    def _mapping(self, children: list[Node]) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                self._report(key.line, f"A key must be a word. {_QUOTE_IT}")
            elif key.value in mapping:
                first = mapping[key.value].line
                self._report(key.line, f"Duplicate key {key.value!r}: it is already on line {first}.")
            else:
                mapping[key.value] = Node(value.value, key.line, value.bare)
        return mapping

    def _alias(self, anchor: str, line: int) -> Node:
        if anchor not in self._anchors:
            self._report(
                line, f"The alias *{anchor} refers to nothing above. Put text that starts with * in quotes."
            )
            return Node(anchor, line)
        node, values, characters = self._anchors[anchor]
        self._spend(line, values, characters)
        return Node(node.value, line, node.bare)

    def _spend(self, line: int, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            raise InputError.at(
                self._name, line, f"The script, with any aliases expanded, is over the limit of {limit}."
            )

    def _report(self, line: int, cause: str) -> None:
        self.problems.append(Problem(cause, self._name, line))
