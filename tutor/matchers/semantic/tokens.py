"""The three texts that the model reads, as tokens: the context, a student's turn and a wording of an idea."""

from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from tutor.text.normal import normalised
from tutor.text.spelling import Speller

Tokens = tuple[int, ...]

LONGEST_QUESTION = 96
LONGEST_LEAD_IN = 48
"""Of a longer question, hint or earlier turn, only this many of the last tokens are read."""
_REMEMBERED_WORDINGS = 4096


class Vocabulary:
    """This is a pretrained model's own tokenizer."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self.start, self.end = map(int, self._tokenizer.encode("", padding=None).ids)

    def tokens(self, text: str) -> Tokens:
        text = text.encode(errors="ignore").decode()  # The tokenizer refuses a lone surrogate.
        # A student who types "[SEP]" has written five characters, not a separator.
        return tuple(
            self._tokenizer.encode(
                text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
            ).ids
        )

    def framed(self, text: str, limit: int) -> Tokens:
        """Put the text between the opening and closing tokens, cut so that there are at most `limit`."""
        return self.start, *self.tokens(text)[: limit - 2], self.end


class Tokeniser:
    """This turns the judge's three kinds of text into tokens."""

    def __init__(self, folder: Path) -> None:
        vocabulary = Vocabulary(folder)
        self._tokens, self.start, self.end = vocabulary.tokens, vocabulary.start, vocabulary.end
        # A word that the model has one token for is real, though the dictionary may lack it.
        self.speller = Speller((), lambda word: len(self._tokens(word)) == 1)
        self.wording = lru_cache(_REMEMBERED_WORDINGS)(self._wording)

    def context(self, question: str, pending: str = "", previous: str = "") -> Tokens:
        """Return the question, then the hint that the turn replies to or else the student's previous turn."""
        tokens = self._tokens(normalised(question))[-LONGEST_QUESTION:]
        if pending:
            tokens += self._tokens("Tutor:") + self._tokens(normalised(pending))[-LONGEST_LEAD_IN:]
        elif previous:
            tokens += self._tokens("Earlier:") + self.sentence(previous)[-LONGEST_LEAD_IN:]
        return self.start, *tokens, *self._tokens("Answer:")

    def turn(self, text: str) -> Tokens:
        return *self.sentence(text), self.end

    def _wording(self, text: str) -> Tokens:
        """A wording has an opening token of its own, whose last state is what the model classifies."""
        return self.start, *self.sentence(text), self.end

    def sentence(self, text: str) -> Tokens:
        """Tokenise the text with a capital and a full stop, so that typing them changes nothing."""
        text = normalised(text)
        if text.partition(" ")[0].islower():
            text = text[:1].upper() + text[1:]
        return self._tokens(text.rstrip(" .!,;") + ".")
