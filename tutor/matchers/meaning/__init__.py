"""Matchers that judge what an answer means."""

from tutor.matchers.meaning.matcher import Lexical, Semantic

__all__ = ["Lexical", "Semantic"]
