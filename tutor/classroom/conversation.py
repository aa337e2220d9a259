"""A dialogue held in memory, for programs and the terminal."""

from pathlib import Path

from tutor.classroom.tutoring import Tutor
from tutor.dialogue.grading import grade
from tutor.dialogue.state import Reply
from tutor.script.bundled import bundled_course_path


class Conversation:
    """One question of a script, or of the bundled course. Nothing is stored."""

    def __init__(
        self, question_id: str, script: Path | str | Tutor | None = None, matcher: str | None = None
    ) -> None:
        """Pass another conversation's `tutor` as the script to share its space and matcher."""
        if not isinstance(script, Tutor):
            script = Tutor.for_script(script or bundled_course_path(), matcher)
        self.tutor = script
        self.question = script.course.question(question_id)
        self.step = script.begin(question_id)

    def say(self, text: str) -> Reply:
        self.step = self.tutor.respond(self.question.id, self.step.state, text)
        return self.reply

    @property
    def reply(self) -> Reply:
        """What the tutor last said."""
        return self.step.reply

    @property
    def grade(self) -> float:
        state = self.step.state
        return grade(self.question, state.outcomes, self.tutor.course.settings.credit, state.shares)
