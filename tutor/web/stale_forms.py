"""A form that was opened before a colleague's change saves only what its own user changed."""

import json
from collections.abc import Sequence

from flask import abort, request
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import ImmutableMultiDict

from tutor.errors import TutorError

_SNAPSHOT = TypeAdapter(dict[str, list[str]])


class StoredFields:
    """This is what a form's fields would hold if it were opened now.

    Each keyword gives a field's label and value. The value of a checkbox, or of a group of them, is the list
    of those that are ticked.
    """

    def __init__(self, **fields: tuple[str, str | Sequence[str]]) -> None:
        self._fields = fields
        self._values = {
            name: _compared([value] if isinstance(value, str) else value)
            for name, (_, value) in fields.items()
        }

    @property
    def snapshot(self) -> str:
        return json.dumps(self._values)

    def merge_into_form(self) -> None:
        """Give each field that the user left alone its stored value. Refuse if both changed one field."""
        try:
            began_with = _SNAPSHOT.validate_json(request.form.get("began_with") or self.snapshot)
        except ValidationError:
            abort(400, "This form is damaged. Reload the page.")
        form, clashes = request.form.copy(), []
        for name, stored in self._values.items():
            before, mine = began_with.get(name, stored), _compared(form.getlist(name))
            if stored not in (before, mine):
                if mine == before:
                    form.setlist(name, stored)
                else:
                    clashes.append(self._described(name))
        request.form = ImmutableMultiDict(form)
        if clashes:
            raise TutorError(
                f"Since you opened this page, someone else has changed {' and '.join(clashes)}."
                " What you entered is still in the form. Save again to replace theirs."
            )

    def _described(self, name: str) -> str:
        label, value = self._fields[name]
        return f"{label} to “{value[:200] or 'none'}”" if isinstance(value, str) else label


def _compared(values: Sequence[str]) -> list[str]:
    return sorted(each.replace("\r\n", "\n") for each in values)
