"""The reasons for which an answer earns no credit, however like the wording it looks."""

from dataclasses import dataclass
from typing import Self

from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.doubts import doubtful
from tutor.matchers.lexical.gaming import echoes, hedges, is_salad
from tutor.matchers.lexical.parsing import ParsedText
from tutor.matchers.lexical.polarity import reversals
from tutor.matchers.lexical.roles import roles_swapped
from tutor.matchers.lexical.substitutes import other_formula, substitutions, wrong_number

UPHELD_STRENGTH = 0.6
"""From this strength, an objection refuses credit. A weaker one is only a feature."""
_LONG_WORDING = 12
_CLOSE_PRECISION = 0.7
"""Against a wording of more words than that, an answer with a lower precision draws only weak objections."""


@dataclass(frozen=True)
class Objections:
    """Each objection has a strength from 0 to 1."""

    retraction: float = 0.0
    negation: float = 0.0
    opposite: float = 0.0
    number: float = 0.0
    roles: float = 0.0
    rival: float = 0.0
    formula: float = 0.0
    hedge: float = 0.0
    salad: float = 0.0
    echo: float = 0.0
    replaced: float = 0.0
    doubt: float = 0.0
    """A doubt refuses nothing, but holds credit back until a mark settles it."""

    @classmethod
    def to(cls, alignment: Alignment, question: ParsedText | None = None) -> Self:
        negation, opposite, retraction = reversals(alignment)
        rival, replaced = substitutions(alignment)
        # Between two long texts in different words, some pair of phrases will clash by chance.
        is_loose = (
            len(alignment.wording.words) > _LONG_WORDING
            and alignment.share_met(alignment.answer.words) < _CLOSE_PRECISION
        )
        trust = UPHELD_STRENGTH * 0.8 if is_loose else 1.0
        return cls(
            retraction=retraction * trust,
            negation=negation * trust,
            opposite=opposite * trust,
            number=wrong_number(alignment) * trust,
            roles=roles_swapped(alignment) * trust,
            rival=rival * trust,
            formula=float(other_formula(alignment)),
            hedge=hedges(alignment) * trust,
            salad=float(is_salad(alignment)),
            echo=float(question is not None and echoes(alignment, question)),
            replaced=replaced,
            doubt=doubtful(alignment) * trust,
        )

    @property
    def contradict(self) -> bool:
        return self.reason in CONTRADICTIONS

    @property
    def reason(self) -> str:
        """Return the name of the first objection that is upheld, if any is."""
        return next((name for name in REASONS if getattr(self, name) >= UPHELD_STRENGTH), "")


REASONS = {
    "echo": "It only repeats the question.",
    "salad": "It lists words without making a claim.",
    "hedge": "It offers several answers without choosing.",
    "retraction": "One part of it contradicts what is expected.",
    "negation": "It denies what is expected, or affirms what should be denied.",
    "opposite": "It says the opposite.",
    "number": "It gives a different number or unit.",
    "roles": "It exchanges the roles.",
    "rival": "It names something else in the place of the expected term.",
    "formula": "Its formula is not written as the expected one is.",
}
CONTRADICTIONS = ("negation", "opposite", "number", "roles", "rival", "retraction")
