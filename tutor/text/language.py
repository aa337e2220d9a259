"""Tell an answer in another language from English, however badly spelt."""

import re
import unicodedata

from tutor.text.english.frequency import is_english
from tutor.text.english.spelling import FOREIGN_FUNCTION_WORDS
from tutor.text.english.stop_words import STOP_WORDS

FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W\d_]+")


def looks_foreign(text: str) -> bool:
    """Tell whether the text reads as another language. Symbols, names and random keys do not."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    letters = "".join(words)
    # Greek letters are also symbols, so one or two on their own say nothing.
    other_script = sum(len(word) for word in words if _other_script(word) and (len(word) > 2 or word > "Ͽ"))
    if other_script > max(len(letters) / 2, 1):
        return True
    if len(words) < FEWEST_WORDS:
        return False
    foreign = {word for word in words if word in FOREIGN_FUNCTION_WORDS and word not in STOP_WORDS}
    unknown = [word for word in words if len(word) > 3 and not is_english(word)]
    accented = {word for word in unknown if not word.isascii()}
    english = {
        word for word in words if word in STOP_WORDS and len(word) > 1 and word not in FOREIGN_FUNCTION_WORDS
    }
    signs = len(foreign | accented)
    return (
        bool(unknown or signs > 2) and signs > len(english) and signs + len(unknown) >= max(len(words) / 2, 2)
    )


def _other_script(word: str) -> bool:
    return not word.isascii() and not unicodedata.name(word[0], "").startswith("LATIN")
