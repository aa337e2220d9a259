"""Finds the answer to a student's question in the glossary or the reading."""

import heapq
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from tutor.dialogue.echo import is_closed_question
from tutor.dialogue.observation import Passage
from tutor.dialogue.overlap import all_stems, sentences, states, stems
from tutor.dialogue.state import Outcome
from tutor.files.documents import DOCUMENT_SUFFIXES
from tutor.script.model import Question
from tutor.text.act import Act
from tutor.text.speech_acts import intent_of
from tutor.text.terms import stem, tokens

Reading = Mapping[str, Sequence[str]]

GLOSSARY = "the course glossary"
ANSWERING = 0.8
"""A passage answers a question if it has this share of the question's terms, weighted by rarity."""
ASKED_BACK = 0.66
"""A question with this share of its terms from the tutor's own question is that question."""
LEADING = 0.6
"""A yes-or-no question with this share of an expectation's terms proposes it."""
SHORTLIST = 30
MOST_DEFINITIONS = 2
MOST_FURTHER_PASSAGES = 2
LONGEST_PASSAGE = 500

_ABOUT_WORDS = """
    mean meant meaning define definition explain describe word term stand difference different know wat idk
    understand remember forgot idea clue not no never heard wonder question ask remind wait dunno
    work happen exactly actually basically sorry please pls plz thanks though tho btw lol u ur r"""
_AFTERTHOUGHT = re.compile(r"\b(?:is|are|means) first\b", re.IGNORECASE)
_LEANS_BACK = re.compile(r"(?:It|Its|They|Their|This|That|These|Those|So|But|Then|Such)\b")
_SUBJECT = re.compile(r"(.{1,60}?),? (?:is|are|means|refers to) ")
_NAMED = re.compile(r"(?:\b(?:called|known as|termed)|, (?:the|an?)(?= ))((?: [\w-]+){1,3})(?=[,.;:])")


def look_up(
    acts: Sequence[Act], question: Question, pending: str, glossary: Mapping[str, str], reading: Reading
) -> tuple[Passage | None, bool]:
    """The answer to the turn's question, and whether it is withheld instead."""
    asked = " ".join(act.text for act in acts if act.kind == "question")
    doubt = " ".join(act.text for act in acts if intent_of(act) == "dont_know")
    if not asked:
        return define(doubt, glossary) if doubt else None, False
    topic, own = topic_of(asked), [topic_of(text) for text in (question.text, pending)]
    if any(len(topic & each) >= ASKED_BACK * max(len(topic), len(each), 1) for each in own):
        return None, True
    if definition := define(asked, glossary):
        return definition, False
    asks_a_part = any(len(topic & each) >= ASKED_BACK * max(len(topic), 2) for each in own)
    proposes = is_closed_question(f"{asked.rstrip('?. ')}?")
    if asks_a_part or (proposes and any(states(asked, each, LEADING) for each in question.expectations)):
        return None, True
    return find_answer(asked, reading), False


def topic_of(asked: str) -> frozenset[str]:
    """A question's terms, without those that only say that it is one."""
    return stems(_AFTERTHOUGHT.sub("", asked)) - stems(_ABOUT_WORDS)


def define(asked: str, glossary: Mapping[str, str]) -> Passage | None:
    """The entries for the terms whose meaning is asked, if that is all that is asked."""
    words = tokens(asked)
    if _wants_a_reason(asked):
        return None
    rest, found = _stemmed(asked), []
    for term in sorted(glossary, key=len, reverse=True):
        forms = [_stemmed(form) for form in (term, term.replace("-", "")) if tokens(form)]
        if form := next((form for form in forms if form in rest), None):
            rest = rest.replace(form, " ")
            found.append(term)
    if not found or len(topic_of(asked) & set(rest.split())) > ("mean" in words or "means" in words):
        return None
    entries = (f"{term} — {glossary[term].rstrip('.')}." for term in found[:MOST_DEFINITIONS])
    return Passage(source=GLOSSARY, text=" ".join(entries))


def find_answer(asked: str, reading: Reading) -> Passage | None:
    """A sentence or two of the reading with nearly all the question's terms."""
    topic = topic_of(asked)
    weights, shortlist = _search(topic, reading)
    best: tuple[float, Passage | None] = 0.0, None
    for source, paragraph in shortlist:
        for sentence, passage in _passages(paragraph):
            share = _weight(stems(passage), weights) / sum(weights.values())
            defines = _defines(sentence, topic)
            if (
                share >= ANSWERING
                and (len(topic) > 1 or (defines and not _wants_a_reason(asked)))
                and len(passage) <= LONGEST_PASSAGE
            ):
                focus = _weight(stems(sentence), weights) / sum(weights.values())
                score = share + focus + defines + len(topic & stems(sentence)) / (len(stems(sentence)) + 1)
                if score > best[0]:
                    best = score, Passage(source=source, text=passage)
    return best[1]


def further_reading(question: Question, outcomes: Mapping[str, Outcome], reading: Reading) -> list[Passage]:
    """The paragraphs that say most about the ideas that the student needed help with, or else about all."""
    hard = [each for each in question.expectations if outcomes.get(each.id) != "unaided"]
    wordings = [wording for each in hard or question.expectations for wording in each.answers]
    weights, shortlist = _search(all_stems([question.text, *wordings]), reading)

    def relevance(entry: tuple[str, str]) -> float:
        own = stems(entry[1])
        return _weight(own, weights) / math.sqrt(len(own) + SHORTLIST)

    related = [entry for entry in shortlist if len(stems(entry[1]) & weights.keys()) > 2]
    best = heapq.nlargest(MOST_FURTHER_PASSAGES, related, key=relevance)
    return [Passage(source=source, text=paragraph) for source, paragraph in best]


def _wants_a_reason(asked: str) -> bool:
    """A definition may answer "how does a router work", but not "how does the router do that"."""
    words = tokens(asked)
    return "why" in words or ("how" in words and topic_of(asked) == stems(asked))


def title_of(source: str) -> str:
    """A file's name as a student would say it: operating-systems.md is "Operating systems"."""
    path = PurePosixPath(source)
    if path.suffix.lower() not in DOCUMENT_SUFFIXES:
        return source
    words = re.sub(r"[-_]+", " ", path.stem)
    return words[:1].upper() + words[1:]


def _stemmed(text: str) -> str:
    return f" {' '.join(map(stem, tokens(text)))} "


def _search(wanted: Iterable[str], reading: Reading) -> tuple[dict[str, float], list[tuple[str, str]]]:
    """Each stem's rarity, and the likeliest paragraphs. Substrings spare us stemming a whole book."""
    titles = {source: title_of(source) for source in reading}
    entries = [(titles[source], paragraph) for source in reading for paragraph in reading[source]]
    lowered = [paragraph.lower() for _, paragraph in entries]
    weights, scores = {}, [0.0] * len(entries)
    for term in sorted(wanted):
        root = term.removesuffix("i") or term  # The stem of "memory" is "memori".
        hits = [at for at, paragraph in enumerate(lowered) if root in paragraph]
        weights[term] = math.log((len(entries) + 2) / (len(hits) + 1))
        for at in hits:
            scores[at] += weights[term] * (1 + min(lowered[at].count(root), 5) / 100)
    ranked = heapq.nlargest(SHORTLIST, range(len(entries)), key=scores.__getitem__)
    return weights, [entries[at] for at in ranked if scores[at]]


def _weight(found: frozenset[str], weights: Mapping[str, float]) -> float:
    return sum(weight for term, weight in weights.items() if term in found)


def _passages(paragraph: str) -> Iterator[tuple[str, str]]:
    """Each sentence, and a passage in which it can be understood."""
    parts = sentences(paragraph)
    for at, sentence in enumerate(parts):
        if not sentence.endswith("?"):
            start = at - 1 if at and _LEANS_BACK.match(sentence) else at
            end = at + 2 if at + 1 < len(parts) and _LEANS_BACK.match(parts[at + 1]) else at + 1
            yield sentence, " ".join(parts[start:end])


def _defines(sentence: str, topic: frozenset[str]) -> bool:
    """Whether the sentence says what the topic is, or gives it its name."""
    subject = _SUBJECT.match(sentence)
    names = [*(re.split(r",? or |[()]", subject[1]) if subject else []), *_NAMED.findall(sentence)]
    return any(topic == stems(name) for name in names)
