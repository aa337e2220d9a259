"""Reads an answer as a series of things that it mentions, some of which are a key's names."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.denials import (
    DENYING,
    further_denied,
    is_about_a_lack,
    is_denied_by,
    is_dismissed_by,
    negated_verb,
)
from tutor.assessment.checkers.names import Name
from tutor.assessment.checkers.quantifiers import with_plain_exceptions
from tutor.assessment.checkers.typed_words import TypedWord, tokens_of, words_of
from tutor.text.english.answers import (
    AROUND_A_NAME,
    CATEGORIES,
    CHOOSING,
    DESCRIBING,
    EXPLAINING,
    HEDGES,
    JOINING_ITEMS,
    POINTING_AWAY,
    RENAMING,
)
from tutor.text.english.frequency import rarity
from tutor.text.english.grammar import (
    ARTICLES,
    BASE_VERBS,
    BE,
    FINITE_VERBS,
    HAVE,
    MODALS,
    PREPOSITIONS,
    PRONOUNS,
    REASON_CONJUNCTIONS,
    RELATIVE_PRONOUNS,
    SPEAKERS_PRONOUNS,
    SUBORDINATORS,
)
from tutor.text.english.spelling import SHORT_FOR_BECAUSE
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.lexicon import is_adjective
from tutor.text.terms import stem, tokens

LONGEST_MENTION = 3
"""A segment of an answer with more new words than this is a remark, and offers nothing."""

_DESCRIPTIVE_RARITY_GAP = 0.25
"""A word that is this much commoner than the name before it only describes it: "xylem vessels"."""
_INTRODUCING = ("—", ":", "=")
_HEDGING = HEDGES | {"or", "could", "might"}
_BEFORE_CHOOSING = MODALS | JOINING_ITEMS | _HEDGING | SPEAKERS_PRONOUNS | {"do", "not", "never"}
_EXPLAINING = REASON_CONJUNCTIONS | SHORT_FOR_BECAUSE | RELATIVE_PRONOUNS | EXPLAINING
_DESCRIBING = PREPOSITIONS | DESCRIBING
_VERBS = FINITE_VERBS | BASE_VERBS
_NOT_NAMES = STOP_WORDS | _VERBS
_FULL_VERBS = _VERBS - STOP_WORDS - AROUND_A_NAME
_SIGNS_OF_A_CLAUSE = _VERBS | PREPOSITIONS | SUBORDINATORS
_LINKING = JOINING_ITEMS | _EXPLAINING
_NUMBERING = re.compile(r"(?<![\w.])\(?(?:\d[.)]|[a-f]\))(?= ?[^\W\d])")
_COEFFICIENT = re.compile(r"\b\d{1,2}(?=(?:[A-Z][a-z]?){1,4}\d)")
_NEXT = re.compile(r"\bafter (?:that|this|which)\b|\bafterwards?\b", re.IGNORECASE)
_GLOSS = re.compile(r"\b(?:e\.g|i\.e|a\.k\.a|aka|also (?:known as|called))\b\.?", re.IGNORECASE)
_THAT_AFTER_THINK = re.compile(r"(?<=\bthink) that\b", re.IGNORECASE)
_HAS_TO_BE = re.compile(r"\b(?:has|have|had)(?: got)? to(?= be\b)", re.IGNORECASE)
_COMPOUND = re.compile(r"(?:ide|ate|ite|^acid)s?$")
_SEPARATOR = re.compile(r"[,;:=—/&+>→\n.!?]|(?<=.)-|-(?=.)")


@dataclass(frozen=True, slots=True)
class Mention:
    item: int | None
    """This is the index of the key's item that it names, or None if it names something else."""
    text: str
    is_alternative: bool = False
    """This is true if it is put in place of the offer before, as by "or"."""
    is_denied: bool = False
    is_aside: bool = False
    """This is true if it is in an explanation or in brackets, after the answer proper."""
    is_doubted: bool = False
    """This is true if a negated verb governs it, as in "it does not make X", which may or may not deny it."""


def mentions_in(
    answer: str, items: Sequence[Sequence[Name]], context: IdeaContext, is_list: bool = False
) -> list[Mention]:
    """Find what an answer mentions. `items` holds the names of each thing that is looked for."""
    # A word's gap has no spaces, so a dash needs a sign that is not the hyphen's.
    parted = _NUMBERING.sub(",", _COEFFICIENT.sub("", answer)).replace(" - ", " — ")
    parted = _HAS_TO_BE.sub("must", _THAT_AFTER_THINK.sub("", parted))
    typed = words_of(_GLOSS.sub(", aka", _NEXT.sub("then", parted)))
    spans = _longest_spans(typed, items)
    inside = {at for start, (end, _) in spans.items() for at in range(start, end)}
    words = with_plain_exceptions(typed, inside, context)
    mentions: list[Mention] = []
    is_aside = False
    segments = _segments(words, spans, inside)
    # What is introduced as a right name is, with a dash or "in", is offered as that name is.
    leads = {_lead(words[start]) for start, end in segments if not inside.isdisjoint(range(start, end))}
    leads |= {words[start - 1].key for start in spans if start and not words[start].gap}
    last_denied = last_doubted = -1
    for position, (start, end) in enumerate(segments):
        first = words[start]
        is_aside = (is_aside and not re.search(r"[.;\n)]", first.gap)) or "(" in first.gap
        is_aside = bool(mentions) and (is_aside or first.key in _EXPLAINING)
        new = [at for at in range(start, end) if at not in inside and _is_new(words[at], context)]
        if end - 1 not in inside and _is_other_category(words[start:end], context):
            new = [end - 1]
        segment = _Segment(words, start, end, new)
        found = {at: spans[at] for at in range(start, end) if at in spans}
        own = segment.named(found, context, is_list) if found else segment.other(not mentions, leads, is_list)
        is_denied = position <= last_denied
        later = (words[slice(*each)] for each in segments[position + 1 :])
        if segment.closes_with_negated_object(found, context):
            last_doubted = position + further_denied(words[start:end], later, "not")
        elif not is_denied and not segment.closes_with_offer(found):
            last_denied = position + further_denied(words[start:end], later)
        is_alternative = first.key == "or" or first.gap in ("/", "?")
        mentions += [
            replace(
                each,
                is_alternative=is_alternative or each.is_alternative,
                is_denied=(is_denied or each.is_denied) and position > last_doubted,
                is_aside=is_aside or each.is_aside,
                is_doubted=position <= last_doubted,
            )
            for each in own
        ]
    return mentions


@dataclass(frozen=True)
class _Segment:
    """A segment is the words between two commas, conjunctions or the like.

    Only those in `new` may be offered.
    """

    words: Sequence[TypedWord]
    start: int
    end: int
    new: Sequence[int]

    def named(
        self, found: dict[int, tuple[int, int]], context: IdeaContext, is_list: bool
    ) -> Iterator[Mention]:
        words = self.words
        for at, (stop, item) in found.items():
            is_denied = is_denied_by(words[self.start : at]) or is_dismissed_by(
                words[stop : self.end], context
            )
            if self._is_renamed(at, stop, is_list):
                yield Mention(None, self._text(self.start, self.end), is_denied=is_denied)
            else:
                # In "the lizard, it eats the frog", the frog is only spoken of.
                is_object = self.start > 0 and any(
                    words[each].key in FINITE_VERBS for each in self.new if each < at
                )
                yield Mention(item, self._text(at, stop), is_denied=is_denied, is_aside=is_object)
        # Names in a row, with not even commas between them.
        is_row = all(each.key not in _NOT_NAMES for each in words[self.start : self.end])
        if is_row and len(found) + len(self.new) > 2:
            yield from (Mention(None, words[at].text) for at in self.new)

    def other(self, is_first: bool, leads: Collection[str], is_list: bool) -> Iterator[Mention]:
        segment, new = self.words[self.start : self.end], self.new
        keys = [each.key for each in segment]
        is_new_sentence = "." in segment[0].gap and not is_first and not _VERBS.isdisjoint(keys)
        is_heading = self._next_gap.startswith(":") and segment[0].gap != ":"
        is_remark = (
            is_new_sentence or is_heading or _has_verb(segment) or (not is_first and self._is_clause())
        )
        if chosen := self._chosen():
            is_denied = not DENYING.isdisjoint(tokens_of(self.words[self.start : chosen[0]]))
            yield Mention(
                None, self._text(chosen[0], chosen[-1] + 1), is_alternative=True, is_denied=is_denied
            )
        elif new and len(new) <= LONGEST_MENTION and not is_remark:
            is_denied = "wrong" in keys or is_denied_by(self.words[self.start : new[0]])
            is_description = not is_first and self._describes(leads, is_list)
            yield Mention(None, self._text(new[0], new[-1] + 1), is_denied=is_denied, is_aside=is_description)

    def closes_with_offer(self, found: Collection[int]) -> bool:
        """Tell whether its last name stands after any denial and is untouched by it: "not sure Mars"."""
        at = max(found, default=self.start)
        is_last = bool(found) and DENYING.isdisjoint(tokens_of(self.words[at : self.end]))
        return is_last and not is_denied_by(self.words[self.start : at])

    def closes_with_negated_object(self, found: Collection[int], context: IdeaContext) -> bool:
        """Tell whether all that it offers is the object of a negated verb: "it does not make oxygen"."""
        for at in [min(found)] if found else self.new[-LONGEST_MENTION:]:
            before = self.words[self.start : at]
            if verb := negated_verb(before):
                # Where a lack is sought, "does not make" offers, and "does not have" is no sure denial.
                is_open = verb in HAVE if is_about_a_lack(context.asked) else not is_denied_by(before)
                return is_open and _VERBS.union(PRONOUNS).isdisjoint(tokens_of(self.words[at : self.end]))
        return False

    def _chosen(self) -> list[int]:
        """Find the words after "I choose" or "you could pick", which are offered although in a clause."""
        keys = [each.key for each in self.words[self.start : self.end]]
        verb = next((at for at, key in enumerate(keys) if key in CHOOSING), len(keys))
        is_personal = _BEFORE_CHOOSING.issuperset(tokens_of(self.words[self.start : self.start + verb]))
        chosen = [at for at in self.new if at > self.start + verb]
        is_thing = len(chosen) <= LONGEST_MENTION and (_VERBS | PREPOSITIONS).isdisjoint(keys[verb + 1 :])
        return chosen if is_personal and is_thing else []

    @property
    def _next_gap(self) -> str:
        return self.words[self.end].gap if self.end < len(self.words) else ""

    def _describes(self, leads: Collection[str], is_list: bool) -> bool:
        """Tell whether it says more of the thing before it, as "in Peru" and "a small city" do."""
        first, *rest = keys = [each.key for each in self.words[self.start : self.end]]
        lead = _lead(self.words[self.start])
        if not _HEDGING.isdisjoint(keys):
            return False
        # In "silver, but it is expensive", an adjective is said of the offer, and is no second one.
        if not {"it", "its", "they"}.isdisjoint(keys[:2]) and is_adjective(self.words[self.new[-1]].key):
            return True
        # Nor is what the offer has, as in "the fox, it has fur". A list may well be of things that are had.
        if not is_list and first in PRONOUNS and not HAVE.isdisjoint(rest[:1]):
            return True
        if lead in _INTRODUCING:
            return lead not in (*leads, self._next_gap) and (is_list or bool(rest))
        is_apposed = len(rest) > 1 and (
            (first in ("a", "an") and first not in leads) or (first == "the" and rest[0].endswith("est"))
        )
        return is_apposed or not _DESCRIBING.isdisjoint(set(keys).difference(leads))

    def _is_clause(self) -> bool:
        """Recognise "we did this", "it controls balance" and "energy is released" as clauses, whatever their
        verbs.
        """
        pairs = ((self.words[at - 1].key, self.words[at].key) for at in self.new if at > self.start)
        return any(each.key in ("we", "you") for each in self.words[self.start : self.end]) or any(
            (before in PRONOUNS and word.endswith(("s", "ed"))) or (before in BE and word.endswith("ed"))
            for before, word in pairs
            if stem(word) != word  # The "ed" of "red" is no ending.
        )

    def _is_renamed(self, start: int, end: int, is_list: bool) -> bool:
        """Tell whether the words beside a name make it another: carbon monoxide, New Mexico, Henry VIII."""
        words = self.words
        if start - 1 in self.new and words[start - 1].key in RENAMING:
            return True
        before = [each.key for each in words[self.start : start] if each.key not in ARTICLES]
        if " ".join(before[-2:]) in POINTING_AWAY:
            return True
        if end not in self.new or words[end].gap not in ("", "-"):
            return False
        following = words[end]
        if following.numeral or _COMPOUND.search(following.key):
            return True
        is_clause = any(each.key in _SIGNS_OF_A_CLAUSE for each in words[end : self.end][:3])
        is_verb_like = following.key.endswith(("ed", "ing", "ly")) or (
            following.key[-1] == "s" and end + 1 < self.end
        )
        # The items of a list are often named more fully than in the key: "wind turbines" for "wind".
        is_described = rarity(words[end - 1].key) - rarity(following.key) > _DESCRIPTIVE_RARITY_GAP
        return not (is_list or is_described or is_clause or is_verb_like)

    def _text(self, start: int, end: int) -> str:
        return " ".join(each.text for each in self.words[start:end])


def _longest_spans(words: Sequence[TypedWord], items: Sequence[Sequence[Name]]) -> dict[int, tuple[int, int]]:
    """Map the start of each name to its end and its item. "Carbon dioxide" is not also "carbon"."""
    found = {
        (*span, item) for item, names in enumerate(items) for name in names for span in name.spans_in(words)
    }
    spans: dict[int, tuple[int, int]] = {}
    taken: set[int] = set()
    for start, end, item in sorted(found, key=lambda each: (each[0] - each[1], each)):
        if taken.isdisjoint(range(start, end)):
            spans[start] = end, item
            taken.update(range(start, end))
    return spans


def _segments(
    words: Sequence[TypedWord], spans: dict[int, tuple[int, int]], inside: set[int]
) -> list[tuple[int, int]]:
    def begins_piece(at: int) -> bool:
        word = words[at]
        is_parted = _SEPARATOR.search(word.gap) or "(" in word.gap or ")" in word.gap
        is_linked = at not in inside and word.key in _LINKING
        return (at in spans or at not in inside) and bool(is_parted or is_linked)

    starts = [at for at in range(len(words)) if not at or begins_piece(at)]
    return list(zip(starts, [*starts[1:], len(words)], strict=False))


def _lead(first: TypedWord) -> str:
    return first.gap if first.gap in _INTRODUCING else first.key


def _is_new(word: TypedWord, context: IdeaContext) -> bool:
    """Tell whether the word could be a thing that the student offers."""
    if len(word.text) <= 2 and word.text.isupper() and word.text not in ("I", "A", "OK", "IS", "IT"):
        return True
    parts = tokens(word.text)
    is_filler = all(each in STOP_WORDS or each in AROUND_A_NAME or each in DENYING for each in parts)
    return not (is_filler or word.key in CATEGORIES or stem(word.text.lower()) in context.stems)


def _is_other_category(segment: Sequence[TypedWord], context: IdeaContext) -> bool:
    """Tell whether the segment is such as "or ions", in which a category is itself what is offered."""
    first, *rest = (each.key for each in segment)
    return first == "or" and len(rest) == 1 and rest[0] in CATEGORIES and stem(rest[0]) not in context.stems


def _has_verb(segment: Sequence[TypedWord]) -> bool:
    """Tell whether a full verb makes the segment a remark. "It is Cusco" has none, and only offers Cusco."""
    return any(each.key in _FULL_VERBS for each in segment[1:])
