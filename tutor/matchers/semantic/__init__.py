"""The `semantic` matcher."""

from tutor.matchers.semantic.matcher import Semantic

__all__ = ["Semantic"]
