"""The `lexical` matcher."""

from tutor.matchers.lexical.matcher import Lexical

__all__ = ["Lexical"]
