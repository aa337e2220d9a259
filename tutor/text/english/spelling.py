"""The contractions and chat spellings of words, and the small words that show another language.

Each list is described in `data/spelling.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("spelling")

FOREIGN_FUNCTION_WORDS = _DATA.words("foreign_function_words")
_CHAT_ABBREVIATIONS = _DATA.table("chat_abbreviations")
_CONVERSATIONAL_SPELLINGS = _DATA.table("conversational_spellings")
_NEGATED_VERBS = _DATA.table("negated_verbs")
OFTEN_MISTYPED = _DATA.words("often_mistyped")


def _by_spelling(table: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {typed: meant for meant, spellings in table.items() for typed in spellings}


CHAT_ABBREVIATIONS = _by_spelling(_CHAT_ABBREVIATIONS)
CONVERSATIONAL_SPELLINGS = _by_spelling(_CONVERSATIONAL_SPELLINGS)
NEGATED_VERBS = _by_spelling(_NEGATED_VERBS)
BEFORE_IT_IS = _DATA.words("before_it_is")
ABBREVIATIONS = _DATA.words("abbreviations")
SHORT_FOR_BECAUSE = frozenset(_CHAT_ABBREVIATIONS["because"])
