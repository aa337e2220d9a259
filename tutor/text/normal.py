"""One way of writing what students type in many: quotes, contractions, capitals, exponents and numbers."""

import re
import unicodedata

from tutor.text.english.data_file import any_of
from tutor.text.english.spelling import CHAT_ABBREVIATIONS, NEGATED_VERBS
from tutor.text.numbers import in_digits
from tutor.text.terms import tokens

_SHOUTED_WORDS = 3
_CHARACTERS = str.maketrans(
    {**dict.fromkeys("’‘ʼ´", "'"), **dict.fromkeys("“”„", '"'), "−": "-", "⁄": "/", "º": "°"}
)
_EXPONENT = re.compile(r"⁻?[⁰¹²³⁴-⁹]+")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b-\u200d\u2060\ufeff\ud800-\udfff]")
_CONTRACTION = re.compile(r"\b(?:[a-z]{1,6}n'?t|cannot)\b", re.IGNORECASE)
_BEFORE_AN_APOSTROPHE = any_of(each.removesuffix("t") for each in NEGATED_VERBS if each != "cannot")
# A space is no slip in "can T cells divide".
_MISTYPED_APOSTROPHE = re.compile(
    rf"\b({_BEFORE_AN_APOSTROPHE})(?:[;?\"`\ufffd]|(?<!can) )(?=t(?![\w-]))", re.IGNORECASE
)
_JOINED_DENIAL = re.compile(r"\b(non|un|anti|re|pre|de)[-‐](?=[a-z]{3})|\b(non) (?=[a-z]{3})", re.IGNORECASE)
_CHAT = CHAT_ABBREVIATIONS | {"per cent": "percent", "&": "and"}
_CHAT_WORD = re.compile(rf"(?<![^\s,])(?:{'|'.join(_CHAT)})(?= [a-z]|(?<=cent))")


def normalised(text: str) -> str:
    """Return the same statement in a standard form. The letter case of symbols is kept."""
    if not text.isascii():
        text = _EXPONENT.sub(lambda found: f"^{found[0]}", text.translate(_CHARACTERS))
        text = unicodedata.normalize("NFKC", text).translate(_CHARACTERS)
    text = " ".join(_INVISIBLE.sub("", text).split())
    if text.isupper() and sum(len(word) > 1 and word.isalpha() for word in text.split()) >= _SHOUTED_WORDS:
        text = text.lower()
    text = _CONTRACTION.sub(_written_out, with_apostrophes(text))
    text = _CHAT_WORD.sub(lambda found: _CHAT[found[0]], text)
    return in_digits(_JOINED_DENIAL.sub(r"\1\2", text))


def with_apostrophes(text: str) -> str:
    """Mend denials such as "doesn;t", where a key was missed or a character lost. The length is unchanged."""
    return _MISTYPED_APOSTROPHE.sub(r"\1'", text)


def _written_out(found: re.Match[str]) -> str:
    words = tokens(found[0])
    return " ".join(words) if len(words) > 1 else found[0]
