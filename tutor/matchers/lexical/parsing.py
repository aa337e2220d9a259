"""Read a text as clauses of content words, each with its weight, its role and whether it is denied."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, cast

from tutor.matchers.mark_adapter import ngram_set
from tutor.text.english.frequency import rarity
from tutor.text.english.grammar import (
    CONDITIONS,
    CONNECTIVES,
    DETERMINERS,
    NEAR_NEGATIONS,
    NEGATIONS,
    PASSIVE_AUXILIARIES,
    REASON_CONJUNCTIONS,
    RELATIVE_PRONOUNS,
    THIRD_PERSON_PRONOUNS,
)
from tutor.text.english.meanings import (
    LIGHT_CONTENT,
    NEGATING_PAIRS,
    NOT_WHAT_IS_NEGATED,
    PHRASAL_VERBS,
    ROLE_MARKERS,
    ROLELESS_PREPOSITIONS,
)
from tutor.text.english.numbers import ROUGHLY
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.lexicon import is_adjective, root, roots
from tutor.text.numbers import NUMBER, Amount, unit_named, value_of
from tutor.text.terms import stem

SemanticRole = Literal["", "source", "goal", "standard", "agent"]

_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})(?!st\b|nd\b|rd\b|th\b)|°[CFcf]\b|[^\W_]+(?:'[^\W_]+)?|\+\+|[<>=!]=|[-+*/=<>%^&≤≥≠,.;:?!()]"
)
_OPERATORS = {"<": "less", "≤": "less", "<=": "less", ">": "greater", "≥": "greater", ">=": "greater"}
_OPERATORS |= {"=": "equal", "==": "equal", "!=": "unequal", "≠": "unequal", "+": "plus", "%": "percent"}
_STOPS = frozenset(".;:?!(),")
# "Also" and "plus" stand inside a clause as often as between two.
_CLAUSE_OPENERS = CONDITIONS | REASON_CONJUNCTIONS | (CONNECTIVES - {"also", "plus"}) | {"or", "although"}
# "It hardly moves" contradicts "it moves" as surely as "it does not move" does.
_NEGATORS = NEGATIONS | NEAR_NEGATIONS
_NEGATING_PAIRS = {(stem(first), second) for first, second in map(str.split, NEGATING_PAIRS)}
_ROLES = {word: cast(SemanticRole, role) for role, words in ROLE_MARKERS.items() for word in words}
LIGHT_WEIGHT = 0.15
"""A word that carries little meaning has this weight, where others weigh by their rarity."""
_NAME_WEIGHT = 0.7
"""A number or a label has this weight."""


@dataclass(slots=True, eq=False)
class ContentWord:
    text: str
    key: str
    weight: float
    clause: "ParsedClause" = field(repr=False)
    before: tuple[str, ...]
    """These are the function words between the clause's previous content word and this one."""
    at: int = 0
    """This is its index in its clause."""
    role: SemanticRole = ""
    denied: bool = False
    """This is true if a negation earlier in the clause reaches it."""
    focus: bool = False
    """This is true if it is the first word that a negation reaches."""
    quantity: Amount | None = None
    is_name: bool = False
    """This is true if it is a label, a symbol or a proper name, for which no other word will do."""

    def preceding(self) -> list["ContentWord"]:
        """Return the words before it in its clause, which hold the subject of a verb or a comparison."""
        return self.clause.words[: self.at]

    def neighbours(self, reach: int = 2) -> list["ContentWord"]:
        words, at = self.clause.words, self.at
        return words[max(at - reach, 0) : at] + words[at + 1 : at + 1 + reach]


@dataclass(slots=True, eq=False)
class ParsedClause:
    opener: str
    """This is the conjunction or the punctuation mark that the clause follows."""
    followed_by: str = ""
    words: list[ContentWord] = field(default_factory=list)
    negations: int = 0
    function_words: list[str] = field(default_factory=list)

    @property
    def negated(self) -> bool:
        return self.negations % 2 == 1


@dataclass(frozen=True)
class ParsedText:
    text: str
    tokens: list[str]
    """These are all its words and numbers in order, in lower case."""
    clauses: list[ParsedClause]
    words: list[ContentWord]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(word.key for word in self.words)

    @cached_property
    def character_ngrams(self) -> frozenset[str]:
        """Return its character 4-grams, which even differently spelt or inflected words share."""
        return ngram_set(" ".join(self.tokens))

    @cached_property
    def labelled(self) -> frozenset[str]:
        """Return the nouns that it follows with a letter, such as the "point" of "point B"."""
        pairs = pairwise(self.words)
        return frozenset(a.key for a, b in pairs if b.is_name and len(b.text) == 1 and not b.before)


def parse_text(text: str, labelled: Collection[str] = ()) -> ParsedText:
    """Read a normalised text. After a noun in `labelled`, "a" is a label and not an article."""
    found = [(token[0], token.lastgroup == "number") for token in _TOKEN.finditer(text)]
    reader = _TextParser(labelled)
    padded = [("", False), *found, ("", False)]
    for (previous, _), (token, is_number), (following, _) in zip(padded, found, padded[2:], strict=False):
        reader.take(previous, token, following, is_number)
    clauses = [clause for clause in reader.clauses if clause.words or clause.negations]
    for clause, next_clause in pairwise(clauses):
        clause.followed_by = next_clause.opener
    tokens = [token.lower() for token, _ in found if token not in _STOPS]
    if len(tokens) == 1 and not any(clause.words for clause in clauses):
        # Even "any" or "nothing" is content when it is all that is said.
        clauses = [ParsedClause("")]
        clauses[0].words.append(ContentWord(tokens[0], root(tokens[0]), _NAME_WEIGHT, clauses[0], ()))
    return ParsedText(text, tokens, clauses, [word for clause in clauses for word in clause.words])


class _TextParser:
    def __init__(self, labelled: Collection[str]) -> None:
        self.clauses: list[ParsedClause] = []
        self._labelled = labelled
        self._open("")

    def _open(self, opener: str) -> None:
        last = self.clauses[-1] if self.clauses else None
        if last and not last.words and not last.negations:
            opener = last.opener if opener in ("then", ",") and last.opener else opener
        # "It does not store or send data" denies both verbs.
        carried = bool(last and opener in ("or", "nor") and last.negated)
        self.clauses.append(ParsedClause(opener, negations=int(carried)))
        self._denying = self._awaits_focus = carried
        self._role: SemanticRole = ""
        self._before: list[str] = []

    def take(self, previous: str, token: str, following: str, is_number: bool) -> None:
        word, after = token.lower().partition("'")[0], following.lower().partition("'")[0]
        if is_number:
            unit = unit_named(following) if following != "a" else None
            quantity = Amount(value_of(token), unit, previous.lower() in ROUGHLY)
            self._add(token, f"{quantity.value:.12g}", _NAME_WEIGHT, quantity)
        elif word == "or" and after == "not":
            self._before.append("whether")
        elif word in _STOPS or word in _CLAUSE_OPENERS:
            self._open(word)
        elif word == "no" and previous in ("", ".") and (after in _STOPS or _is_function_word(after)):
            self._add(token, "no", _NAME_WEIGHT)
        elif self._negates(word, after):
            self._negate(word)
        elif (unit := unit_named(token)) and self._follows_number(previous) and token != "a":
            self._add(token, root(unit.base), LIGHT_WEIGHT * 2)
        elif self._is_label(previous, token, after):
            self._add(token, word, _NAME_WEIGHT, is_name=True)
        else:
            self._take_word(previous, token, _OPERATORS.get(word, word), after)

    def _take_word(self, previous: str, token: str, word: str, after: str) -> None:
        is_state = word == "on" and (
            after in _STOPS
            or after in _CLAUSE_OPENERS
            or not after
            or (root(previous) == "turn" and after not in DETERMINERS)
        )
        is_acronym = token.isupper() and len(token) > 1 and word in ("it", "us", "who", "am")
        if word in ("-", "/", "^") or (self._awaits_focus and word in NOT_WHAT_IS_NEGATED):
            return
        is_particle = word in PHRASAL_VERBS and root(previous.lower()) in roots(PHRASAL_VERBS[word])
        is_linking = root(word) in ("stay", "remain") and after == "the"
        # In "more cores = more speed" the sign means "leads to".
        is_arrow = token == "=" and after in ("more", "less", "fewer")
        if is_particle or is_linking or is_arrow or (word == "more" and is_adjective(after)):
            self.clauses[-1].function_words.append(word)
        elif word in LIGHT_CONTENT:
            self._add(token, root(word), LIGHT_WEIGHT)
        elif word in STOP_WORDS and not is_state and not is_acronym:
            self._before.append(word)
            self.clauses[-1].function_words.append(word)
        else:
            capital = token[0].isupper() and previous not in ("", ".", "?", "!", ":")
            is_name = token[0].isalnum() and (capital or token[1:] != token[1:].lower() or not word.isalpha())
            quantity = Amount(1.0, unit_named(after) if len(after) > 1 else None) if word == "one" else None
            self._add(token, root(word), max(rarity(word), 0.3), quantity, is_name)
        if word in _ROLES or word in ROLELESS_PREPOSITIONS:
            self._role = _ROLES.get(word, "")
        elif word == "of" and previous.lower() == "out":
            self._role = "source"

    def _negates(self, word: str, after: str) -> bool:
        if word == "not" and (after in ("only", "just") or "whether" in self._before):
            return False
        if word == "no" and not after and (self.clauses[-1].words or self._before):
            return False
        if word == "nor" and self._denying:
            self._awaits_focus = True
            return False
        is_less = word in ("less", "least") and is_adjective(after)
        return word in _NEGATORS or is_less or (root(word), after) in _NEGATING_PAIRS

    def _negate(self, word: str) -> None:
        # In "a box that has no lid", the box is not denied.
        is_relative = self.clauses[-1].words and not RELATIVE_PRONOUNS.isdisjoint(self._before)
        if word in ("without", "instead", "rather") or is_relative:
            self._open(word)
        # In "does not keep nothing" the second negator only adds force.
        if not (self._denying and word in ("no", "nothing", "none", "never")):
            self.clauses[-1].negations += 1
            self._denying = self.clauses[-1].negated
        self._awaits_focus = True

    def _follows_number(self, previous: str) -> bool:
        words = self.clauses[-1].words
        return bool(words and words[-1].quantity and words[-1].text == previous)

    def _is_label(self, previous: str, token: str, after: str) -> bool:
        if len(token) != 1 or not token.isalpha() or token in "Ii":
            return False
        if token not in "Aa":
            return True
        mid_sentence = token == "A" and previous not in ("", ".", "?", "!", ":")
        no_noun = (
            not after
            or after in _STOPS
            or after in _CLAUSE_OPENERS
            or after in PASSIVE_AUXILIARIES
            or after in ("has", "will")
        )
        return mid_sentence or no_noun or root(previous.lower()) in self._labelled

    def _add(
        self, text: str, key: str, weight: float, quantity: Amount | None = None, is_name: bool = False
    ) -> None:
        clause = self.clauses[-1]
        focus = self._awaits_focus and self._denying
        before, at = tuple(self._before), len(clause.words)
        clause.words.append(
            ContentWord(
                text, key, weight, clause, before, at, self._role, self._denying, focus, quantity, is_name
            )
        )
        self._awaits_focus = self._awaits_focus and weight <= LIGHT_WEIGHT
        self._before = []


def _is_function_word(word: str) -> bool:
    return (
        not word
        or word in _CLAUSE_OPENERS
        or word in DETERMINERS
        or word in THIRD_PERSON_PRONOUNS
        or word == "i"
    )
