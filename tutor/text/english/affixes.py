"""Words that look alike because they are built to contrast: hypotonic and hypertonic, nitrite and nitrate."""

from itertools import permutations

from tutor.text.english.data_file import DataFile

_DATA = DataFile("affixes")
_NEGATIVE_PREFIXES = _DATA.sequence("negative_prefixes")
_NOT_NEGATED = _DATA.sequence("not_negated")
_SHORTEST_ROOT = 3
_SHORTEST_NEGATED_ROOT = 4


def _rivals(name: str) -> list[tuple[str, str]]:
    return [pair for group in _DATA.groups(name) for pair in permutations(group, 2)]


_PREFIX_PAIRS, _SUFFIX_PAIRS = _rivals("rival_prefixes"), _rivals("rival_suffixes")


def contrasting_forms(word: str) -> set[str]:
    """Return the word with each affix changed for a rival one. Not all of the results are words."""
    forms = {
        rival + word[len(prefix) :]
        for prefix, rival in _PREFIX_PAIRS
        if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_ROOT
    }
    singular = word.removesuffix("s")
    return forms | {
        form[: -len(suffix)] + rival + word[len(form) :]
        for form in (word, singular)
        for suffix, rival in _SUFFIX_PAIRS
        if form.endswith(suffix) and len(form) - len(suffix) >= _SHORTEST_ROOT
    }


def denied_forms(word: str) -> set[str]:
    """Return the word with each negative prefix, and without its own. Not all of the results are words."""
    forms = {prefix + word for prefix in _NEGATIVE_PREFIXES if len(word) >= _SHORTEST_NEGATED_ROOT}
    forms = {form for form in forms if not form.startswith(_NOT_NEGATED)}
    if not word.startswith(_NOT_NEGATED):
        roots = (word[len(prefix) :] for prefix in _NEGATIVE_PREFIXES if word.startswith(prefix))
        forms |= {root for root in roots if len(root) >= _SHORTEST_NEGATED_ROOT}
    return forms
