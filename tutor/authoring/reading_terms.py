"""Find the definitions in a course's reading, to offer them to its author as glossary entries."""

import hashlib
import json
import os
from collections import ChainMap, Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, groupby

from sqlalchemy.orm import Session

from tutor.authoring.drafts import draft_of, editing
from tutor.authoring.glossary import MAX_GLOSSARY_TERMS
from tutor.authoring.readiness import refuse_course_faults
from tutor.authoring.reading import readings
from tutor.dialogue.overlap import sentences
from tutor.errors import TutorError
from tutor.files.output import write_whole
from tutor.files.pruning import prune
from tutor.matchers.versions import release_version
from tutor.script.model import Course
from tutor.settings import cache_folder, make_private
from tutor.storage.models.courses import StoredCourse
from tutor.text.definitions import LONGEST_TERM, definitions_in, leans_back, term_key
from tutor.text.english.frequency import rarity
from tutor.text.terms import terms, tokens

LONGEST_MEANING = 400
VOLUME_LENGTH = 2_500_000
"""A term's uses are counted in this many characters, which hold a long textbook, to bound the search."""
FEWEST_TERMS = 5
"""A sentence with fewer terms than this says too little to define anything."""
FEWEST_USES_AFTER_THE = 8
"""A phrase that follows "the" is taken for a term only if the reading uses it this many times."""
EVERYDAY_RARITY = 0.5
"""A single word that is less rare than this is offered only where the reading introduces it as a term."""
MAX_KEPT_BYTES = 50 * 2**20
"""The cache holds the definitions of several hundred textbooks in this much room."""
_NEARBY_LENGTH = 50_000
"""A term's uses are first looked for within this many characters of its definition, where most are."""


@dataclass(frozen=True)
class OfferedTerm:
    term: str
    meaning: str
    source: str
    is_hidden: bool
    """This is true if the definition comes from reading that students may not see."""
    is_used: bool
    """This is true if a question or an idea of the course uses the term."""


def offered_terms(session: Session, course: StoredCourse) -> list[OfferedTerm]:
    """List the definitions that the glossary lacks. The terms that the course uses come first."""
    draft = draft_of(session, course)
    used = {key for question in draft.questions for text in question.documents() for key in _keys_in(text)}
    known, offers = set(map(term_key, draft.glossary)), []
    for reading in sorted(readings(session, course), key=lambda each: not each.visible):
        for key, (term, meaning) in kept_definitions(reading.paragraphs).items():
            if key not in known:
                known.add(key)
                offers.append(OfferedTerm(term, meaning, reading.name, not reading.visible, key in used))
    return sorted(offers, key=lambda each: (not each.is_used, each.term.casefold()))


def accept_terms(session: Session, course: StoredCourse, chosen: Collection[str]) -> None:
    """Add these offers to the draft's glossary. A term that it has already is left alone."""
    if not chosen:
        raise TutorError("Tick the terms that you want first.")
    entries = {each.term: each.meaning for each in offered_terms(session, course) if each.term in chosen}
    refuse_course_faults(Course(course=course.slug, glossary=entries))
    with editing(session, course) as edit:
        before = edit.script.glossary
        if len(entries | before) > MAX_GLOSSARY_TERMS:
            raise TutorError(f"A glossary can hold {MAX_GLOSSARY_TERMS:,} terms.")
        edit.change(glossary=entries | before)


def kept_definitions(paragraphs: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Return a reading's definitions from the cache folder, or else find them and keep them there.

    The search takes seconds in a long reading, so the job that reads an upload does it ahead of any page.
    """
    name = hashlib.sha256(json.dumps([release_version(), paragraphs]).encode()).hexdigest()
    file = cache_folder() / "definitions" / name
    with suppress(OSError, ValueError):
        kept = {key: (term, meaning) for key, (term, meaning) in json.loads(file.read_bytes()).items()}
        with suppress(OSError):
            os.utime(file)
        return kept
    found = _defined_in(paragraphs)
    with suppress(OSError):  # A full or read-only disk only makes the next visit slower.
        make_private(file.parent)
        write_whole({file: json.dumps(found).encode()})
    prune(file.parent, MAX_KEPT_BYTES)
    return found


def _defined_in(paragraphs: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Map each term's key to its spelling and the plainest sentence that defines it."""
    lengths = accumulate(map(len, paragraphs))
    volumes = groupby(zip(lengths, paragraphs, strict=True), key=lambda each: each[0] // VOLUME_LENGTH)
    return dict(ChainMap(*(_defined_in_volume([text for _, text in volume]) for _, volume in volumes)))


def _defined_in_volume(paragraphs: Sequence[str]) -> dict[str, tuple[str, str]]:
    found: dict[str, tuple[bool, str, str, int]] = {}
    text = " ".join(paragraphs)
    spellings = Counter(text.split())

    def is_used(term: str, times: int, near: int) -> bool:
        nearby = text.count(term, max(near - _NEARBY_LENGTH, 0), near + _NEARBY_LENGTH)
        return nearby >= times or text.count(term) >= times

    for place, sentence in _short_sentences(paragraphs):
        for definition in (each for each in definitions_in(sentence) if _stands_alone(sentence)):
            term, key = definition.names[0], term_key(definition.names[0])
            first = term.split()[0]
            if sentence.startswith(term) and first[1:].islower() and spellings[first.lower()]:
                term = term[0].lower() + term[1:]
            is_everyday = " " not in term and term.islower() and rarity(term) < EVERYDAY_RARITY
            is_introduced = not definition.is_subject or sentence.startswith(("A ", "An "))
            # "The largest planet is the..." tells of one thing, and names no kind of thing.
            is_particular = definition.is_subject and f"the {term.lower()}" in sentence.lower()[:60]
            if (is_particular and not is_used(term, FEWEST_USES_AFTER_THE, place)) or (
                is_everyday and not is_introduced
            ):
                continue
            if key not in found or definition.is_subject > found[key][0]:
                found[key] = definition.is_subject, term, sentence, place
    return {
        key: (term, sentence) for key, (_, term, sentence, place) in found.items() if is_used(term, 2, place)
    }


def _short_sentences(paragraphs: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield each sentence that is short enough for a meaning, and its paragraph's place in the volume."""
    place = 0
    for paragraph in paragraphs:
        yield from ((place, each) for each in sentences(paragraph) if len(each) <= LONGEST_MEANING)
        place += len(paragraph) + 1


def _stands_alone(sentence: str) -> bool:
    is_whole = not sentence[0].islower() and sentence.endswith(".") and sentence.isprintable()
    return is_whole and not leans_back(sentence) and len(terms(sentence)) >= FEWEST_TERMS


def _keys_in(text: str) -> Iterator[str]:
    words = tokens(text)
    for start in range(len(words)):
        yield from (term_key(" ".join(words[start : start + count])) for count in range(1, LONGEST_TERM + 1))
