"""All that the step function needs to know about a turn. Stored, it replays a dialogue with no matcher."""

from typing import Literal

from pydantic import Field

from tutor.assessment.result import Assessment
from tutor.dialogue.state import FrozenRecord, Help


class CoursePassage(FrozenRecord):
    """This is plain text from the glossary or the reading."""

    source: str
    text: str


class Slip(FrozenRecord):
    """This is a word that autocorrect may have changed, and the answer with the word put back."""

    typed: str
    meant: str
    mended: str
    forgiven: bool = False
    """This says whether the answer earns as much unmended, so that there is nothing to confirm."""


class Observation(FrozenRecord):
    """This is what reading and judging a turn have found. It is stored with the turn."""

    format: Literal[1] = 1
    assessment: Assessment
    """This is the assessment of the student's own words, without what they copied from the tutor."""
    echoed: bool = False
    """This says whether some of the turn was copied from the tutor."""
    pasted: bool = False
    """This says whether the turn is left out whole, as it has a long run of the course's own text."""
    polarity: Literal["yes", "no"] | None = None
    """This is the student's yes or no, if that is the whole answer."""
    completed: tuple[str, ...] = ()
    """These are the expectations that the turn matches only together with earlier turns."""
    parts: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """By expectation, this holds the parts of it that the turn is the first to give."""
    found_earlier: dict[str, Help] = Field(default_factory=dict)
    """After an objection, this maps each idea that earlier turns give together to the help there had been."""
    reaffirmed: tuple[str, ...] = ()
    """These are the expectations on which the turn agrees with a claim that was taken for a denial."""
    retracted: tuple[str, ...] = ()
    """On these it contradicts such a claim, or one that said the same of another subject."""
    referent: str = ""
    """If an opening pronoun could mean two things, this is the earlier claim on the one that fitted."""
    faulty_words: str = ""
    """This is the claim that is wrong, if the matcher is sure which it is."""
    passage: CoursePassage | None = None
    """This is the answer to the student's question."""
    catching_up: bool = False
    """This says whether the student asked to be shown the material first. Any passage is its introduction."""
    withheld: bool = False
    """This says whether the student asked for the very thing that they are to work out."""
    probe: str = ""
    """This is a question about what kind of thing the answer is. It is left out of the assessment."""
    insists: bool = False
    """This says whether the student only defended their last answer, which is not judged a second time."""
    gives_away: tuple[str, ...] = ()
    """These are the expectations that the passage states."""
    points_to: tuple[str, ...] = ()
    """These are the expectations that the passage all but states.

    Release 0.2.0 put a correction's here too.
    """
    corrections_point_to: tuple[str, ...] = ()
    """These are the expectations that the corrections of the turn's misconceptions all but state."""
    consent: Literal["yes", "no", "presumed"] | None = "presumed"
    """This is the reply to an offer.

    Release 0.2.0 made no offers, so its turns replay as if they were accepted.
    """
    slip: Slip | None = None
    foreign: bool = False
    gibberish: bool = False
