"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import request

PAGE_SIZE = 50

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    pages: int
    total: int


def page_numbers(total: int) -> tuple[int, int]:
    """The page asked for, or the nearest that exists, and how many there are."""
    pages = max(1, -(-total // PAGE_SIZE))
    return min(max(request.args.get("page", 1, type=int), 1), pages), pages


def page_of(items: Sequence[Item]) -> Page[Item]:
    number, pages = page_numbers(len(items))
    return Page(items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, pages, len(items))
