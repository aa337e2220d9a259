"""Tutoring on a course, one turn at a time. The browser, the terminal and the API all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tutor.assessment.assess import threshold_for
from tutor.assessment.second_opinion import Adviser
from tutor.classroom.passages.search import CourseReading
from tutor.classroom.turn.judging import KnownCorrections, judge_turn
from tutor.classroom.turn.reading import read_turn
from tutor.classroom.turn.settling import settle_credit
from tutor.dialogue.help import with_current_cue, with_kept_cues
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import NO_HISTORY, History, Pending, Reply, State
from tutor.dialogue.step import opening, step
from tutor.errors import TutorError
from tutor.files.corpus import bundled_files
from tutor.lsa.cache import space_of
from tutor.matchers.protocol import Mark, Matcher
from tutor.matchers.registry import matcher_class
from tutor.script.model import Course
from tutor.script.reading import read_reading
from tutor.script.yaml_io import read_script

MAX_TURN_LENGTH = 5000


@dataclass(frozen=True, slots=True)
class Step:
    """This is the result of one turn: the state to keep for the next, and the tutor's reply."""

    state: State
    reply: Reply
    observation: Observation | None = None
    """This is what reading and judging the turn found. The opening question has none."""


@dataclass(frozen=True)
class Tutor:
    """This tutors on the questions of one course. It keeps nothing of a dialogue, so the caller holds
    the state.

    The dialogue follows AutoTutor as Wiemer-Hastings (1999) describes it: pumps, hints and prompts draw out
    the expectations that the student has not yet covered.

    Example:
        >>> tutor = Tutor.for_script("curriculum/computer-literacy.yaml", "lexical")
        >>> opening = tutor.begin("why-ram")
        >>> answered = tutor.respond("why-ram", opening.state, "RAM holds the programs that are running.")
        >>> answered.reply.feedback, answered.state.outcomes
        ('positive', {'holds': 'unaided'})
    """

    course: Course
    matcher: Matcher
    reading: CourseReading = field(default_factory=dict)
    """By title, this holds the paragraphs that students may see."""
    _corrections: KnownCorrections = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def for_script(cls, path: Path | str, matcher_name: str | None = None) -> "Tutor":
        """Return a tutor for a script file, with the named matcher or else the script's own.

        The matcher's space is built from the script's reading or, if it has none, from the bundled primer.
        """
        course = read_script(Path(path))
        create = matcher_class(matcher_name or course.settings.matcher_in_use)
        reading = read_reading(course, Path(path).parent)
        own = [paragraph for paragraphs in reading.values() for paragraph in paragraphs]
        space = space_of(() if own else bundled_files().values(), [*own, *course.documents()])
        return cls(course, create(space), reading)

    def begin(self, question_id: str, history: History = NO_HISTORY) -> Step:
        """Open a dialogue. The result has the first state, and the question as the tutor's reply."""
        return Step(*opening(self.course.question(question_id), history))

    def respond(
        self,
        question_id: str,
        state: State,
        text: str,
        history: History = NO_HISTORY,
        marks: Sequence[Mark] = (),
        adviser: Adviser | None = None,
        marked_cues: Sequence[Pending] = (),
    ) -> Step:
        """Take one turn. The result has the new state, the tutor's reply and what was observed in the turn.

        Args:
            question_id: The question that the dialogue is on.
            state: The state from the previous step. It is not changed.
            text: What the student typed.
            history: What is known of the student from their other dialogues.
            marks: An instructor's marks on earlier answers, for the matcher to learn from.
            adviser: A source of second opinions on findings that the matcher doubts.
            marked_cues: Derived hints and prompts that keep their words, since marks depend on them.
        """
        if len(text) > MAX_TURN_LENGTH:
            raise TutorError(
                f"That turn has {len(text):,} characters. Please shorten it to {MAX_TURN_LENGTH:,} or fewer."
            )
        question, settings = self.course.question(question_id), self.course.settings
        state, threshold = with_current_cue(question, state), threshold_for(self.matcher, settings)
        question = with_kept_cues(question, state, marked_cues)

        turn = read_turn(text, question, state, history, marks, self.course, self.reading, self.matcher)
        assessments = judge_turn(turn, self.matcher, threshold, adviser, self._corrections)
        seen = settle_credit(turn, assessments)
        return Step(*step(question, settings, state, seen, history), seen)
