"""What is known of single words: their base forms, near synonyms and opposites."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

from tutor.text.contrasts import contrasting_forms, denied_forms
from tutor.text.english import one_spelling
from tutor.text.speech_acts.words import vocabulary
from tutor.text.terms import stem

_IRREGULAR = """
    lose lost; keep kept; hold held; send sent; resend resent; run ran; give gave given; take took taken
    fall fell fallen; rise rose risen; grow grew grown; shrink shrank shrunk; break broke broken
    eat ate eaten
    write wrote written; buy bought; sell sold; build built; find found; freeze froze frozen; win won
    sink sank sunk; begin began begun; choose chose chosen; forget forgot forgotten; hide hid hidden; pay paid
    see saw seen; know knew known; lend lent; lead led; feed fed; make made; get got gotten; go went goes
    bring brought; catch caught; teach taught; fight fought; draw drew drawn; drive drove driven; spend spent
    throw threw thrown; stick stuck; spin spun; swell swollen; burn burnt; tell told; die died dying dies
    child children; man men; woman women; person people; foot feet; tooth teeth; mouse mice; disk disc discs
    nucleus nuclei; bacteria bacterium; mitochondria mitochondrion; index indices; vertex vertices
    1 one; first 1st; second 2nd; third 3rd; far farther further; add added adding"""
_BASE = {form: row.split()[0] for row in _IRREGULAR.replace("\n", ";").split(";") for form in row.split()[1:]}
_GRADED = vocabulary(
    """great high large big low few small tiny fast quick slow hot warm cold cool long tall short heavy
    light bright dark dim loud quiet soft hard easy simple strong weak thick wide broad thin narrow deep
    shallow tight loose rough smooth wet dry full near close steep flat cheap rich poor safe early late
    old new young rare dense"""
)

_GRADE = re.compile(r"(?:er|est|ly)$")
_UNGRADED = ("hardly", "nearly", "lately", "shortly", "largely")


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """One key for all forms of a word in lower case: loses and lost, fast and faster, color and colour."""
    word = _BASE.get(word, word)
    if not word.isalpha():
        return word
    key = stem(one_spelling(word))
    graded = _ungraded(word) or _ungraded(key)
    return stem(graded) if graded else key


@cache
def roots(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(root, words))


def _ungraded(word: str) -> str:
    """The plain adjective of "faster", "heaviest" or "slowly"."""
    cut = _GRADE.sub("", word)
    bases = (cut, cut + "e", cut[:-1] + "y", cut[:-1] if cut[-2:] == cut[-1:] * 2 else "")
    return (
        next((base for base in bases if base in _GRADED), "") if cut != word and word not in _UNGRADED else ""
    )


def is_graded(word: str) -> bool:
    """Whether it is a form such as "faster", "fastest" or "quickly"."""
    return bool(_ungraded(word))


def is_adjective(word: str) -> bool:
    return word in _GRADED or is_graded(word) or word.endswith(("ive", "ful", "ble", "ous", "ly"))


@cache
def _relations() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    alike: dict[str, set[str]] = defaultdict(set)
    opposed: dict[str, set[str]] = defaultdict(set)
    for line in files(__package__).joinpath("lexicon.txt").read_text("utf-8").splitlines():
        poles = [{root(word) for word in pole.split()} for pole in line.partition("#")[0].split("|")]
        for pole in poles:
            for key in pole:
                alike[key] |= pole - {key}
                opposed[key] |= set().union(*poles) - pole
    return dict(alike), dict(opposed)


def synonyms(key: str) -> set[str]:
    """The roots that can stand for this root."""
    return _relations()[0].get(key, set())


def is_polar(key: str) -> bool:
    """Whether the root has a listed opposite."""
    return bool(_relations()[1].get(key))


@lru_cache(maxsize=20_000)
def opposites(word: str) -> frozenset[str]:
    """The roots that exclude this word, by the list or by their affixes."""
    key = root(word)
    built = {root(form) for form in contrasting_forms(word) | denied_forms(word)} if word.isalpha() else set()
    if word.endswith("er") and is_graded(word):
        built |= {root("same"), root("equal")}
    return frozenset((built | _relations()[1].get(key, set())) - {key} - synonyms(key))
