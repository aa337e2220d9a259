"""What all of the API's requests and responses share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

_NO_NULLS = r"^[^\x00]*$"  # PostgreSQL cannot store them.

Identifier = Annotated[str, Field(min_length=1, max_length=200, pattern=_NO_NULLS)]
StorableText = Annotated[str, Field(pattern=_NO_NULLS)]


def is_branch_tag(part: str | int) -> bool:
    """Tell whether this part of an error's location names a union's branch.

    Such tags are written as <tag>.
    """
    return isinstance(part, str) and part.startswith("<")


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Output(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)
