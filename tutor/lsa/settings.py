"""The choices that shape a space."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, get_args

from tutor.errors import TutorError
from tutor.text.terms import terms

Weighting = Literal["log-entropy", "1997", "none"]
WEIGHTINGS: tuple[Weighting, ...] = get_args(Weighting)
MAX_DIMS = 2000


@dataclass(frozen=True, slots=True)
class SpaceSettings:
    """This holds the choices that shape a space.

    Args:
        dims: The number of dimensions to keep.
        weighting: How counts are weighted: `log-entropy`, `1997` (as Landauer and Dumais did) or `none`.
        stem: Whether the forms of a word count as one term.
        seed: The seed of the SVD's random start.
        stop_list: Whether to leave out words such as "the" and "of".

    Example:
        >>> SpaceSettings(dims=100).terms("The size of a byte")
        ['size', 'byte']
        >>> SpaceSettings(dims=300, weighting="1997", stop_list=False).terms("The size of a byte")
        ['the', 'size', 'of', 'a', 'byte']
    """

    dims: int = 200
    """This is the number of dimensions asked for. A small corpus gets as many as it supports."""
    weighting: Weighting = "log-entropy"
    stem: bool = False
    seed: int = 0
    stop_list: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.dims <= MAX_DIMS:
            raise TutorError(f"A space has from 1 to {MAX_DIMS} dimensions, not {self.dims}.")
        if self.weighting not in WEIGHTINGS:
            raise TutorError(f"There is no weighting {self.weighting!r}. Choose {', '.join(WEIGHTINGS)}.")
        if self.seed < 0:
            raise TutorError(f"A seed is 0 or more, not {self.seed}.")

    def term(self, word: str) -> str:
        """Return the form that a token has in such a space."""
        return _stemmer()(word) if self.stem else word

    def terms(self, text: str) -> list[str]:
        words = terms(text, stop_list=self.stop_list)
        return list(map(_stemmer(), words)) if self.stem else words


@cache
def _stemmer() -> Callable[[str], str]:
    """Return NLTK's stemmer.

    Saved spaces hold its stems, and `terms.stem` follows a later, differing Snowball.
    """
    # Importing NLTK takes a second, so only those who ask for a space of stems pay for it.
    from nltk.stem.snowball import EnglishStemmer

    return lru_cache(maxsize=200_000)(EnglishStemmer().stem)


DEFAULT_SETTINGS = SpaceSettings()
