"""Why a language model gave no usable reply. No message holds the key."""

from tutor.errors import TutorError


class LlmError(TutorError):
    """Every failure of a call is one of these."""


class Unavailable(LlmError):
    """The endpoint cannot be reached, is busy or is too slow. A later call may work."""


class TooSlow(Unavailable):
    """The request was sent, but no reply came in time. A service may still charge for it."""


class RequestRefused(LlmError):
    """The endpoint will not take the request as it is."""


class BadReply(LlmError):
    """The reply is not what was asked for."""

    def __init__(self, message: str, text: str = "") -> None:
        """`text` is what the model wrote, for a caller that can use a part of it."""
        super().__init__(message)
        self.text = text


class OverBudget(LlmError):
    """The day's tokens are spent."""
