"""The three texts that the model reads, as tokens: the context, a student's turn and a wording of an idea."""

from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from tutor.text.normal import normalised
from tutor.text.spelling import Speller

Tokens = tuple[int, ...]

LONGEST_QUESTION = 96
LONGEST_LEAD_IN = 48
"""Tokens. A longer question, hint or earlier turn is read from this far before its end."""
_REMEMBERED_WORDINGS = 4096


class Tokeniser:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self.start, self.end = map(int, self._tokenizer.encode("", padding=None).ids)
        # A word that the model has one token for is real, though the dictionary may lack it.
        self.speller = Speller((), lambda word: len(self._tokens(word)) == 1)
        self.wording = lru_cache(_REMEMBERED_WORDINGS)(self._wording)

    def context(self, question: str, pending: str = "", previous: str = "") -> Tokens:
        """The question, then the hint that the turn replies to or else the student's previous turn."""
        tokens = self._tokens(normalised(question))[-LONGEST_QUESTION:]
        if pending:
            tokens += self._tokens("Tutor:") + self._tokens(normalised(pending))[-LONGEST_LEAD_IN:]
        elif previous:
            tokens += self._tokens("Earlier:") + self.sentence(previous)[-LONGEST_LEAD_IN:]
        return self.start, *tokens, *self._tokens("Answer:")

    def turn(self, text: str) -> Tokens:
        return *self.sentence(text), self.end

    def _wording(self, text: str) -> Tokens:
        """Its first token is the one whose last state is classified."""
        return self.start, *self.sentence(text), self.end

    def sentence(self, text: str) -> Tokens:
        """With a capital and a full stop, so that typing them or not changes nothing."""
        text = normalised(text)
        if text.partition(" ")[0].islower():
            text = text[:1].upper() + text[1:]
        return self._tokens(text.rstrip(" .!,;") + ".")

    def _tokens(self, text: str) -> Tokens:
        # A student who types "[SEP]" has written five characters, not a separator.
        return tuple(
            self._tokenizer.encode(
                text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
            ).ids
        )
