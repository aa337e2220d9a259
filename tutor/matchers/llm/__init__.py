"""The `llm` matcher."""

from tutor.matchers.llm.matcher import Llm, usage_of

__all__ = ["Llm", "usage_of"]
