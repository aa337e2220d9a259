"""Enters a judged turn in the state: what it earned, and what it shows about the student."""

from collections.abc import Mapping
from itertools import takewhile

from tutor.assessment.checkers.rules import rules_of
from tutor.assessment.checkers.term import TermKey
from tutor.assessment.findings import SEEMS_DENIED
from tutor.dialogue.credit.effect import TurnEffect, is_about_another_idea, leans_against, words_behind
from tutor.dialogue.credit.pieces import joined
from tutor.dialogue.observation import Observation
from tutor.dialogue.overlap import subjects_of
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.state import Denial, EarlierAnswer, Miss, Outcome, State
from tutor.script.model import Question
from tutor.text.pronouns import points_back, subject_of
from tutor.text.terms import all_stems, stems, terms

REMEMBERED_REJECTIONS = 6
REMEMBERED_ANSWERS = 8
LONGEST_KEPT = 400
"""The state keeps at most this many characters of a student's claim."""
FEWEST_COMPARED_TERMS = 3
"""A seeming denial with fewer terms than this is too short to be compared with a later claim."""
_NEARNESS = {"contradicted": 1.0, "unsure": 0.9, "partial": 0.6, "missing": 0.5}


def record(question: Question, state: State, seen: Observation, effect: TurnEffect) -> State:
    """Return the state after a turn, before the tutor has replied to it."""
    has_added = bool(seen.parts) or any(
        len(each.items) > len(state.items.get(each.target, ())) for each in effect.faulty
    )
    state = _with_answer_kept(state, seen, effect)
    state = _with_limits(question, state, seen, effect)
    state = _with_guesses(question, state, effect)
    # Help that came only because the tutor missed an answer is not held against the student.
    state = _with_credit(state.model_copy(update={"help": state.help | seen.found_earlier}), effect)
    state = _with_near_misses(question, state, seen, effect)
    state = _with_shares(state, seen)
    if state.pending and all(
        each.id != state.pending.expectation for each in open_expectations(question, state)
    ):
        state = state.model_copy(update={"pending": None})  # Its idea is no longer needed.
    missed = bool(effect.claims) and not (effect.supplied or effect.restated or has_added)
    rejected = effect.claims if not effect.supplied and not seen.slip else ()
    return state.model_copy(
        update={
            "turns": state.turns + 1,
            "misses": 0 if effect.supplied else state.misses + missed,
            "stalls": 0 if effect.supplied or missed else state.stalls,
            "rejected": (*state.rejected, *(each[:LONGEST_KEPT] for each in rejected))[
                -REMEMBERED_REJECTIONS:
            ],
            "gibberish": state.gibberish + seen.gibberish,
            "idle": state.idle + 1 if effect.is_idle else 0,
            "pasted": state.pasted or seen.pasted,
            "probed": state.probed or bool(seen.probe),
            "declines_help": state.declines_help or ("persist" in effect.intents and not seen.echoed),
            "suggestion": "",
            "offer": None,
            **_referents(question, seen, effect),
        }
    )


def _with_answer_kept(state: State, seen: Observation, effect: TurnEffect) -> State:
    if not (effect.claims or effect.right_polarity is not None):
        return state.model_copy(update={"miss": None}) if effect.supplied else state
    answer = EarlierAnswer(
        number=state.turns + 1,
        text=" ".join(claim for claim in effect.claims if claim != seen.faulty_words)[:LONGEST_KEPT],
        pending=state.pending_text,
        help=state.help,
        earned=bool(effect.supplied),
        wrong=effect.wrong and not seen.faulty_words,
    )
    answers = (*state.earlier_answers, answer)[-REMEMBERED_ANSWERS:]
    return state.model_copy(update={"earlier_answers": answers, "miss": _miss(state, seen, effect)})


def _miss(state: State, seen: Observation, effect: TurnEffect) -> Miss | None:
    faults = tuple(dict.fromkeys(each.fault for each in effect.faulty))
    cued = state.pending.expectation if state.pending else ""
    if effect.misconceptions:
        return Miss(kind="misconception", words=seen.faulty_words, misconception=effect.misconceptions[0])
    if effect.guessed or faults or effect.right_polarity is False:
        return Miss(kind="wrong answer", expectation=next(iter(effect.guessed), cued), faults=faults)
    if effect.contradicted:
        return Miss(kind="contradiction", words=seen.faulty_words, expectation=effect.contradicted[0])
    if effect.unsure or effect.partial:
        return Miss(kind="incomplete", expectation=(*effect.unsure, *effect.partial)[0])
    is_accepted = effect.supplied or effect.restated or effect.right_polarity
    return None if is_accepted else Miss(kind="unmatched", expectation=cued)


def _referents(question: Question, seen: Observation, effect: TurnEffect) -> dict[str, str]:
    """Return what a turn changes of the state's `previous` and `also_named`.

    Once "it" has been right about one of two things it goes on meaning that one. Otherwise a student could
    earn the ideas about both without knowing which is which.
    """
    named = [claim[:LONGEST_KEPT] for claim in effect.claims if not points_back(claim)]
    if seen.referent and not named:
        return {"previous": seen.referent, "also_named": ""}
    by_subject = {subject: claim for claim in named if (subject := _subject(question, claim))}
    # The main subject is the one that the turn begins with.
    main, *others = [*by_subject.values()] or named[-1:] or [""]
    return {"previous": main, "also_named": others[-1] if others else ""} if main else {}


def _subject(question: Question, claim: str) -> frozenset[str]:
    """Return the stems of a claim's subject.

    Before an unknown verb, it must be a thing that the ideas are about.
    """
    if subject := stems(subject_of(claim)):
        return subject
    things = subjects_of(question.expectations)
    # The stemmer leaves the plural on an abbreviation such as "SSDs".
    words = (each if each in things else each.removesuffix("s") for each in terms(claim, stemmed=True))
    return frozenset(takewhile(things.__contains__, words))


def _with_limits(question: Question, state: State, seen: Observation, effect: TurnEffect) -> State:
    """Limit an idea that the turn denies to a prompt's credit, since "no" gives its opposite away.

    A claim that seems to deny an idea is kept. The claim that later supplies the idea can show that the tutor
    misread it, or that a denial too faint to be called wrong was one after all.
    """
    assessment, denials = seen.assessment, {}
    narrowed = [key for key in effect.contradicted if key not in effect.guessed] + list(effect.doubted)
    for finding in filter(leans_against, assessment.expectations):
        key, words = finding.target, words_behind(finding, assessment)
        if finding.is_closed or key in state.covered:
            continue
        is_suspect = key in narrowed or not effect.supplied
        if is_about_another_idea(question, assessment, finding):
            narrowed = [each for each in narrowed if each != key]
            is_suspect = is_suspect and effect.wrong  # The student still hears that something is wrong.
        if is_suspect and key not in state.opposed and _stands_alone(words):
            denials[key] = Denial(words=words, help=state.help.get(key, "unaided"))
    narrowed += effect.reversed
    if state.pending and effect.right_polarity is False:
        narrowed.append(state.pending.expectation)
    narrowed = [key for key in narrowed if key not in state.covered]
    for expectation_id in narrowed:
        state = state.helped(expectation_id, "prompt")
    kept = {key: each for key, each in state.denials.items() if key not in effect.supplied}
    return state.model_copy(
        update={
            "help": state.help | {key: state.denials[key].help for key in effect.misread},
            "opposed": tuple(
                key for key in dict.fromkeys([*state.opposed, *narrowed]) if key not in effect.misread
            ),
            "denials": kept | denials,
        }
    )


def _stands_alone(claim: str) -> bool:
    """Tell whether a claim says enough by itself to be compared with another, as "it is slower" does not."""
    return (
        len(stems(claim)) >= FEWEST_COMPARED_TERMS and len(claim) <= LONGEST_KEPT and not points_back(claim)
    )


def _with_guesses(question: Question, state: State, effect: TurnEffect) -> State:
    """Charge a first wrong guess at a closed idea as a hint, and a second as a prompt.

    Where the question offers the choices, one wrong guess all but gives the answer away.
    """
    for key in effect.guessed:
        is_choice = any(isinstance(each, TermKey) and each.rivals for each in rules_of(question)[key].keys)
        state = state.helped(key, "prompt" if is_choice or key in state.help else "hint")
    return state


def _with_credit(state: State, effect: TurnEffect) -> State:
    earned = {key: state.help.get(key, "unaided") for key in effect.supplied}
    cued = state.pending.expectation if state.pending else None
    is_open_answer = bool(effect.claims) and not (state.pending and state.pending.answer)
    return state.model_copy(
        update={
            "outcomes": {**state.outcomes, **earned},
            "recalled": (*state.recalled, *(key for key in earned if earned[key] == "told")),
            "pending": None if cued in earned else state.pending,
            "last_topic": next(reversed(earned), state.last_topic),
            "pumps_spent": state.pumps_spent and not set(earned) - {cued},
            "answers": state.answers + is_open_answer,
            "words": state.words + is_open_answer * sum(len(claim.split()) for claim in effect.claims),
        }
    )


def _with_shares(state: State, seen: Observation) -> State:
    """Record the credit that a list's new items earn, which they keep however the rest of it ends."""
    shares = dict(state.shares)
    for finding in seen.assessment.expectations:
        key, given = finding.target, shares.get(finding.target, {})
        added = finding.support - sum(given.values())
        if finding.items and key not in state.outcomes and added > 1e-9:
            level = state.help.get(key, "unaided")
            shares[key] = given | {level: given.get(level, 0.0) + added}
    return state.model_copy(update={"shares": shares})


def _with_near_misses(question: Question, state: State, seen: Observation, effect: TurnEffect) -> State:
    nearness, fragments = dict(state.nearness), dict(state.fragments)
    findings = seen.assessment.expectations
    used = {words_behind(each, seen.assessment) for each in findings if each.status == "matched"}
    for finding in findings:
        key, words = finding.target, words_behind(finding, seen.assessment)
        if key in (*effect.unsure, *effect.partial, *effect.contradicted):
            nearness[key] = max(nearness.get(key, 0.0), _NEARNESS[finding.status])
        telling = (stems(words) & all_stems(question.expectation(key).answers)) - stems(question.text)
        if key in state.outcomes or finding.is_closed or finding.contradiction > SEEMS_DENIED:
            fragments.pop(key, None)
        elif not effect.wrong and (
            key in (*effect.unsure, *effect.partial) or (telling and words not in used)
        ):
            fragments[key] = joined(fragments.get(key, ""), words)[-LONGEST_KEPT:]
    items = state.items | {each.target: each.items for each in findings if each.items}
    parts = state.parts | {key: (*state.parts.get(key, ()), *new) for key, new in seen.parts.items()}
    return state.model_copy(
        update={"nearness": nearness, "fragments": fragments, "items": items, "parts": parts}
    )


def with_marks(state: State, marked: Mapping[str, Outcome]) -> State:
    """Bring an instructor's marks into an open dialogue.

    An idea that was marked right is no longer asked for, and one that was marked wrong is open again. The
    first is kept out of `outcomes`, so that it opens again if the mark is undone.
    """
    refused = {key for key in state.covered if marked.get(key) == "told"}
    granted = [key for key, outcome in marked.items() if outcome != "told" and key not in state.covered]
    return state.model_copy(
        update={
            "granted": tuple(sorted(granted)),
            "outcomes": {key: outcome for key, outcome in state.outcomes.items() if key not in refused},
            "pending": None if state.pending and state.pending.expectation in granted else state.pending,
        }
    )
