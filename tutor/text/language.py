"""Tell an answer in another language from English, however badly spelt."""

import re
import unicodedata

from tutor.text.english.frequency import is_english
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.speech_acts.words import vocabulary

FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W\d_]+")
_SMALL_WORDS = vocabulary(
    """el la los las es un una que porque por para con del se su sus cuando pero más mas muy está esta
    son lo y en le les est une des du et elle il pas ne qui dans pour avec quand parce sont ses sur plus
    je au aux ce der die das ist und nicht ein eine den dem wenn weil mit von zu sind wird als auf ich
    sie sich für im os um uma não nao do da dos é quando com mais são seu em ao ela di che non è per gli
    della più sono perché de het een niet van dat zijn voor omdat wordt och är att det inte som på og er
    ikke nie jest się że na bir ve bu için daha değil çünkü yang dan tidak adalah untuk dari karena ini
    ang ng mga sa hindi hai ka ki ko mein nahi là của và không có khi"""
)


def looks_foreign(text: str) -> bool:
    """Whether the text reads as another language. Symbols, names and random keys do not."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    letters = "".join(words)
    # Greek letters are also symbols, so one or two on their own say nothing.
    other_script = sum(len(word) for word in words if _other_script(word) and (len(word) > 2 or word > "Ͽ"))
    if other_script > max(len(letters) / 2, 1):
        return True
    if len(words) < FEWEST_WORDS:
        return False
    foreign = {word for word in words if word in _SMALL_WORDS and word not in STOP_WORDS}
    unknown = [word for word in words if len(word) > 3 and not is_english(word)]
    accented = {word for word in unknown if not word.isascii()}
    english = {word for word in words if word in STOP_WORDS and len(word) > 1 and word not in _SMALL_WORDS}
    signs = len(foreign | accented)
    return (
        bool(unknown or signs > 2) and signs > len(english) and signs + len(unknown) >= max(len(words) / 2, 2)
    )


def _other_script(word: str) -> bool:
    return not word.isascii() and not unicodedata.name(word[0], "").startswith("LATIN")
