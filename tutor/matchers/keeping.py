"""What a matcher may offer to a caller that judges the same answers again and again."""

from typing import Protocol, runtime_checkable

from tutor.matchers.protocol import Matcher


class ResultStore(Protocol):
    """This keeps results under keys that have the same `repr` in every process. It may forget any of them."""

    def get(self, key: object) -> bytes | None: ...

    def put(self, key: object, value: bytes) -> None: ...


@runtime_checkable
class KeepsResults(Protocol):
    """This is a matcher whose slow step depends on neither marks nor a threshold, and so is worth keeping."""

    def keeping_in(self, store: ResultStore) -> Matcher:
        """Return a twin that gives the same results, and takes that step only where the store lacks it."""
        ...
