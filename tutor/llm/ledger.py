"""What a client remembers between calls: the replies that it has had, and the tokens that it has spent."""

from contextlib import suppress
from typing import Protocol

from tutor.settings import make_private, replies_cache_folder


class Ledger(Protocol):
    """A reply may quote a student. So its place is reserved before the call, and it is kept only if that
    place is still there afterwards: an erasure meanwhile leaves nothing behind."""

    def recall(self, digest: str) -> str | None: ...

    def check_budget(self) -> None:
        """Raise `OverBudget` if no call may be made."""

    def reserve(self, digest: str) -> None: ...

    def keep(self, digest: str, reply: str) -> None: ...

    def spend(self, input_tokens: int, output_tokens: int) -> None: ...


class FileLedger:
    """This is the ledger of commands, which have no database and no budget. A full disk only costs calls."""

    def recall(self, digest: str) -> str | None:
        with suppress(OSError, ValueError):
            return (replies_cache_folder() / digest).read_text("utf-8") or None
        return None

    def check_budget(self) -> None:
        pass

    def reserve(self, digest: str) -> None:
        with suppress(OSError):
            make_private(replies_cache_folder())
            (replies_cache_folder() / digest).touch()

    def keep(self, digest: str, reply: str) -> None:
        with suppress(OSError), (replies_cache_folder() / digest).open("r+", encoding="utf-8") as file:
            file.write(reply)
            file.truncate()

    def spend(self, input_tokens: int, output_tokens: int) -> None:
        pass
