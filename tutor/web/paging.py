"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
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


def fetched_page(
    total: int, fetch: Callable[[int, int], Sequence[Item]], size: int = PAGE_SIZE
) -> Page[Item]:
    """Return the page asked for, or the nearest that exists. `fetch` takes an offset and a limit."""
    pages = max(1, -(-total // size))
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    return Page(fetch((number - 1) * size, size), number, pages, total)


def page_of(items: Sequence[Item], size: int = PAGE_SIZE) -> Page[Item]:
    return fetched_page(len(items), lambda offset, limit: items[offset : offset + limit], size)
