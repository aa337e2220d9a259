"""What a dialogue remembers between turns, and what it says. All of it is stored as JSON."""

from typing import Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

Outcome = Literal["unaided", "hint", "prompt", "told", "skipped"]
Help = Literal["unaided", "hint", "prompt", "told"]
Feedback = Literal["positive", "positive-neutral", "neutral", "negative-neutral", "negative"]
Move = Literal[
    "question", "pump", "hint", "prompt", "elaboration", "correction", "answer", "repeat", "summary"
]
OfferKind = Literal["skip-idea", "skip-question", "tell", "passage", "hint", "dispute"]
Shares = dict[str, dict[Help, float]]
"""By expectation and then by level of help, this holds the share of a list that was given with that help."""

LADDER: tuple[Help, ...] = ("unaided", "hint", "prompt", "told")


class FrozenRecord(BaseModel):
    """This is the base of all that a dialogue stores as JSON. A record is copied and never changed."""

    model_config = ConfigDict(frozen=True)


class Pending(FrozenRecord):
    """This is the hint or prompt that awaits a reply."""

    kind: Literal["hint", "prompt"]
    expectation: str
    text: str
    answer: str = ""


class TutorOffer(FrozenRecord):
    """The tutor does what it offers, such as a move that costs credit, only if the student says yes."""

    kind: OfferKind
    gives_away: tuple[str, ...] = ()
    """These are the expectations that would count as told."""
    points_to: tuple[str, ...] = ()
    """These are the expectations that would count as prompted."""
    source: str = ""
    text: str = ""
    """This is the passage that is held back. `source` says where it is from."""
    turns: tuple[int, ...] = ()
    """These are the numbers of the turns that would be disputed."""


class EarlierAnswer(FrozenRecord):
    """A turn's claims are kept in case the student says that the tutor missed something in them."""

    number: int
    text: str
    """These are the turn's claims, without one that was found wrong."""
    pending: str = ""
    help: dict[str, Help] = Field(default_factory=dict)
    """By expectation, this holds the help that the student had received by then."""
    earned: bool = False
    wrong: bool = False
    """This says whether something that is left in the text was found wrong."""


class Miss(FrozenRecord):
    """This is what was amiss with the student's last answer, kept in case they ask."""

    kind: Literal["misconception", "contradiction", "wrong answer", "incomplete", "unmatched"]
    words: str = ""
    """This is the claim at fault, if the matcher is sure which it is."""
    expectation: str = ""
    misconception: str = ""
    faults: tuple[str, ...] = ()
    """These are the faults that checkers found, in their words."""
    explained: bool = False


class Denial(FrozenRecord):
    """A claim that seemed to deny an idea is kept, to be compared with the one that later supplies it."""

    words: str
    help: Help = "unaided"
    """The student has had this help with the idea, apart from hearing that this claim was wrong."""


class State(FrozenRecord):
    """This is a dialogue on one question. Every mapping is by expectation id."""

    format: Literal[1] = 1
    turns: int = 0
    done: bool = False
    outcomes: dict[str, Outcome] = Field(default_factory=dict)
    help: dict[str, Help] = Field(default_factory=dict)
    """This is the most help received, in this attempt or another. It decides the outcome."""
    granted: tuple[str, ...] = ()
    """These are the expectations that an instructor's mark has credited, though the tutor had not."""
    recalled: tuple[str, ...] = ()
    """These are the expectations that another attempt was told and this one has supplied.

    They earn nothing.
    """
    pending: Pending | None = None
    last_topic: str = ""
    """This is the expectation last covered or told."""
    previous: str = Field(default="", validation_alias=AliasChoices("previous", "subject"))
    """This is the student's last claim about their main subject, and so what their next "it" points to.

    Release 0.2.0 stored only the subject.
    """
    also_named: str = ""
    """This is a claim of the same turn about something else, which "it" may point to instead."""
    said: tuple[str, ...] = ()
    """These are the hints, explanations and passages given so far."""
    nearness: dict[str, float] = Field(default_factory=dict)
    """This says how near the student has come to each idea, from 0 to 1. The nearest gets the next hint."""
    fragments: dict[str, str] = Field(default_factory=dict)
    """This is half of a claim, kept until the other half comes."""
    parts: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """These are the parts given so far of an idea that has several."""
    items: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """These are the items of a list that have been given so far."""
    shares: Shares = Field(default_factory=dict)
    """This says how much of a list was given at each level of help, before the turn that settled it."""
    rejected: tuple[str, ...] = ()
    """These are the latest answers that earned nothing, to notice when one is merely reversed."""
    opposed: tuple[str, ...] = ()
    """These are the expectations whose opposite the student has said."""
    denials: dict[str, Denial] = Field(default_factory=dict)
    """This is the claim that seemed to deny each open idea, whether or not the tutor called it wrong."""
    pressed: tuple[str, ...] = ()
    """These are the expectations about which the student has been asked to say more."""
    corrected: tuple[str, ...] = ()
    """These are the ids of the misconceptions that the tutor has corrected, once for each time."""
    suggestion: str = ""
    """This is the student's last answer with a slip mended, which awaits their yes."""
    offer: TutorOffer | None = None
    earlier_answers: tuple[EarlierAnswer, ...] = ()
    miss: Miss | None = None
    disputed: tuple[int, ...] = ()
    """These are the numbers of the turns that the student has asked the tutor to send for review."""
    declines_help: bool = False
    """This says whether the student wants to go on unaided, so that help is offered and not just given."""
    pumps_spent: bool = False
    """This says whether the student has run out of things to say unaided."""
    misses: int = 0
    """This is the number of answers that earned nothing since the last one that did."""
    stalls: int = 0
    """This is the number of turns that offered nothing since the last real answer, hint or prompt."""
    idle: int = 0
    """This is the number of turns in a row that neither answered nor asked for anything."""
    answers: int = 0
    words: int = 0
    """This is the length in words of all the answers to open questions, of which `answers` is the number."""
    gibberish: int = 0
    """This is the number of turns that were gibberish."""
    pasted: bool = False
    probed: bool = False
    """This says whether the student has asked what kind of thing the answer is."""
    replies: tuple[int, ...] = ()
    """These are checksums of the tutor's replies, so that none is given twice."""

    @property
    def covered(self) -> list[str]:
        """Return the expectations that the student has supplied, with or without help."""
        return [key for key, outcome in self.outcomes.items() if outcome not in ("told", "skipped")]

    @property
    def settled(self) -> set[str]:
        """Return the expectations that count towards the number that is needed. A skipped one does not."""
        return {*self.granted, *(key for key, outcome in self.outcomes.items() if outcome != "skipped")}

    @property
    def told(self) -> list[str]:
        """Return the expectations that the tutor has told.

        A skipped one joins them once the summary is given.
        """
        given = ("told", "skipped") if self.done else ("told",)
        return [key for key, outcome in self.outcomes.items() if outcome in given]

    @property
    def pending_text(self) -> str:
        return self.pending.text if self.pending else ""

    @property
    def flagged(self) -> bool:
        """Tell whether the instructor should look: a turn was pasted, or more than one was gibberish."""
        return self.pasted or self.gibberish > 1

    @property
    def reversals(self) -> int:
        """Return how many ideas the student supplied only after saying their opposite."""
        return len(set(self.opposed).intersection(self.covered))

    def helped(self, expectation_id: str, level: Help) -> "State":
        """Return the state after this much help with an idea. More help that came earlier still stands."""

        def raised(before: Help) -> Help:
            return max(before, level, key=LADDER.index)

        denials = self.denials
        if denial := denials.get(expectation_id):
            denials = denials | {expectation_id: Denial(words=denial.words, help=raised(denial.help))}
        most = raised(self.help.get(expectation_id, "unaided"))
        return self.model_copy(update={"help": {**self.help, expectation_id: most}, "denials": denials})


class History(FrozenRecord):
    """This is what is known of the student from outside this dialogue."""

    ability: float = 0.5
    seed: int = 0
    """This is a number that varies the tutor's wording. It has no effect on moves or credit."""
    earlier: tuple[State, ...] = ()
    """These are the latest states of the student's other attempts at this question."""
    marked: dict[str, Outcome] = Field(default_factory=dict)
    """An instructor has put these outcomes, by expectation, in place of the tutor's in this dialogue."""
    graded: bool = True
    """This says whether the dialogue earns a grade. In a daily review it does not, so help costs nothing."""
    can_dispute: bool = False
    """This says whether the dialogue is stored where an instructor can review it."""

    def carried_into(self, state: State) -> State:
        """Return the state, with the help that other attempts received."""
        for other in self.earlier:
            for expectation_id, level in other.help.items():
                state = state.helped(expectation_id, level)
        return state


NO_HISTORY = History()


class Reply(FrozenRecord):
    text: str
    """This is what the tutor says, in Markdown."""
    feedback: Feedback | None = None
    moves: tuple[Move, ...] = ()
    covered: tuple[str, ...] = ()
    told: tuple[str, ...] = ()
    misconceptions: tuple[str, ...] = ()
    compatibility: float | None = None
    done: bool = False
    offer: OfferKind | None = None
    """This is what the tutor will do if the next turn says yes."""
    rule: str = ""
    reason: str = ""
    """This says why the rule fired, in a sentence for instructors."""
