"""Latent Tutor assesses free-text answers and tutors in dialogue.

The names below load on first use, so that `tutor --help` imports no numerical library.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.classroom.conversation import Conversation
    from tutor.errors import TutorError
    from tutor.lab.grader import Grader
    from tutor.lab.scoring import score_table

__all__ = ["Conversation", "Grader", "TutorError", "score_table"]

_MODULES = {
    "Conversation": "tutor.classroom.conversation",
    "Grader": "tutor.lab.grader",
    "TutorError": "tutor.errors",
    "score_table": "tutor.lab.scoring",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name]), name)
