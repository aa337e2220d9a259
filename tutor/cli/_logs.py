"""The log of a server or worker. It holds no student's text, no secret and no path of a request."""

import logging
import traceback
from typing import Any

from tutor.storage.outages import explain_outage

SECONDS_BETWEEN_OUTAGE_LINES = 30


class DiscreetFormatter(logging.Formatter):
    """This formats log records without the messages of exceptions, which often quote a user's text."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left the full text there.
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        """Show only where each error of the chain arose, and its type."""
        if ei[1] and (outage := explain_outage(ei[1])):
            return outage
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.insert(0, error)
            error = error.__cause__ or error.__context__
        return "\n".join(
            f"{''.join(traceback.format_tb(each.__traceback__))}{type(each).__qualname__}" for each in chain
        )


class _OutagesOnce(logging.Filter):
    """This drops repeats of a database outage, which each polling thread reports several times a second."""

    _reported_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if not (record.exc_info and record.exc_info[1] and explain_outage(record.exc_info[1])):
            return True
        if due := record.created - self._reported_at > SECONDS_BETWEEN_OUTAGE_LINES:
            self._reported_at = record.created
        return due


def start_logging(requests: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_OutagesOnce())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tutor.requests").setLevel(logging.INFO if requests else logging.WARNING)
