"""Fitting a YAML tree to the course model, going on past each fault so that all are found at once."""

import difflib
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from tutor.script.checks import Flaw, Location, broken_rule
from tutor.script.model import Course, Cue, Part
from tutor.script.yaml_tree import Node

MAX_FLAWS = 200

_NULLS = ("", "~", "null", "Null", "NULL")
_NULL_IS_A_WORD = ("course", "id", "text", "answer", "answers")


def fit_course(root: Node) -> tuple[Course, list[Flaw]]:
    """Return the course, with a blank wherever a value was unusable, and a flaw for each such place."""
    fitter = _Fitter()
    course: Course = fitter.part(Course, root, ())
    return course, fitter.flaws


def line_of(root: Node, path: Location) -> int:
    """Return the line of the value at `path`, or of the nearest thing around it."""
    node = root
    for step in path:
        if isinstance(node.value, dict) and step in node.value:
            node = node.value[str(step)]
        elif isinstance(node.value, list) and isinstance(step, int):
            node = node.value[step]
        elif step != 0:  # One item may stand in place of a list.
            break
    return node.line


class _Fitter:
    def __init__(self) -> None:
        self.flaws: list[Flaw] = []

    def part(self, model: type[Part], node: Node, path: Location) -> Any:
        if model is Cue and isinstance(node.value, str):
            return Cue(text=node.value)
        fields = _fields(model)
        kind = _kind(model, path)
        values: dict[str, Any] = {key: _blank(field) for key, field in fields.items() if field.is_required()}
        if not isinstance(node.value, dict):
            self._report(
                path, f"The {kind} must be lines of `key: value`, with the keys {', '.join(fields)}."
            )
            return model(**values)
        missing = set(values) - set(node.value)
        for key, child in list(node.value.items()):
            if key not in fields:
                meant = self._unknown_key(
                    key, [each for each in fields if each not in node.value], kind, path
                )
                if meant is None:
                    continue
                missing.discard(key := meant)
                node.value[key] = child  # This lets the flaws below it find their lines.
            if not (child.bare and child.value in (("",) if key in _NULL_IS_A_WORD else _NULLS)):
                values.update(self._field(model, key, child, (*path, key)))
        for key in sorted(missing):
            self._report((*path, key), f"The {kind} is missing the key {key!r}.")
        return model(**values)

    def _unknown_key(self, key: str, unused: list[str], kind: str, path: Location) -> str | None:
        """Report the key, and return the one that it is a slip for."""
        close = len(self.flaws) < MAX_FLAWS and difflib.get_close_matches(key[:40].lower(), unused, 1, 0.7)
        if close:
            advice = f"Did you mean {close[0]!r}?"
        elif " " in key:
            advice = "If this is text, put all of it in quotes, because a colon or a comma splits it."
        else:
            advice = "Check its indentation." + (
                f" Other keys here are: {', '.join(unused)}." if unused else ""
            )
        self._report((*path, key), f"Unknown key {key[:60]!r} in the {kind}. {advice}")
        return close[0] if close else None

    def _field(self, model: type[Part], key: str, node: Node, path: Location) -> dict[str, Any]:
        annotation: Any = _fields(model)[key].annotation
        if get_origin(annotation) is tuple:
            items = node.value if isinstance(node.value, list) else [node]
            item_type = get_args(annotation)[0]
            return {key: tuple(self._item(item_type, item, (*path, at)) for at, item in enumerate(items))}
        if get_origin(annotation) is dict:
            if isinstance(node.value, dict):
                return {key: {term: self._text(text, (*path, term)) for term, text in node.value.items()}}
            self._report(path, f"The {key} must be lines of `term: meaning`, without dashes.")
        elif annotation is str or (isinstance(annotation, type) and issubclass(annotation, Part)):
            return {key: self._item(annotation, node, path)}
        else:
            try:
                return {key: field_adapter(model, key).validate_python(node.value)}
            except ValidationError as error:
                self._report(path, f"{key!r} {broken_rule(error.errors()[0])}.")
        return {}

    def _item(self, item_type: Any, node: Node, path: Location) -> Any:
        return self._text(node, path) if item_type is str else self.part(item_type, node, path)

    def _text(self, node: Node, path: Location) -> str:
        if isinstance(node.value, str):
            return node.value
        if isinstance(node.value, dict):
            self._report(
                path, "Text is expected here. Put it in quotes if it holds a colon or starts with {."
            )
        elif path[-1] == "answer":
            self._report(path, "Write alternative answers on one line, like `running | in use`.")
        else:
            self._report(path, "One text is expected here, not a list. Put it in quotes if it starts with [.")
        return ""

    def _report(self, path: Location, message: str) -> None:
        self.flaws.append(Flaw(path, message))


def _kind(model: type[Part], path: Location) -> str:
    return str(path[-2]).removesuffix("s") if model is Cue else model.__name__.lower()


def _blank(field: FieldInfo) -> str | tuple[()]:
    return "" if field.annotation is str else ()


@cache
def _fields(model: type[Part]) -> dict[str, FieldInfo]:
    return model.model_fields


@cache
def field_adapter(model: type[Part], key: str) -> TypeAdapter[Any]:
    field = _fields(model)[key]
    constrained: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    return TypeAdapter(constrained)
