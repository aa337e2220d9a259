"""A dialogue held in memory, for programs and the terminal."""

from pathlib import Path

from tutor.classroom.tutoring import Tutor
from tutor.dialogue.grading import grade
from tutor.dialogue.state import Reply
from tutor.script.bundled import bundled_course_path


class Conversation:
    """This is a tutoring dialogue on one question, after AutoTutor. It is held in memory, and nothing
    is stored.

    Args:
        question_id: The id of the question in the script.
        script: The path of a curriculum script. The default is the bundled course. Pass another
            conversation's `tutor` to share its space and matcher.
        matcher: The name of the matcher, if it is not the script's own.

    Example:
        >>> chat = Conversation("why-ram", matcher="lexical")
        >>> chat.reply.moves
        ('question',)
        >>> chat.say("RAM holds the programs that are running.").covered
        ('holds',)
        >>> chat.grade
        0.25
    """

    def __init__(
        self, question_id: str, script: Path | str | Tutor | None = None, matcher: str | None = None
    ) -> None:
        if not isinstance(script, Tutor):
            script = Tutor.for_script(script or bundled_course_path(), matcher)
        self.tutor = script
        self.question = script.course.question(question_id)
        self.step = script.begin(question_id)

    def say(self, text: str) -> Reply:
        """Take the student's next turn, and return the tutor's reply. Show the student its `text`.

        Example:
            >>> Conversation("why-ram", matcher="lexical").say("hint please").moves
            ('hint',)
        """
        self.step = self.tutor.respond(self.question.id, self.step.state, text)
        return self.reply

    @property
    def reply(self) -> Reply:
        """Return what the tutor last said."""
        return self.step.reply

    @property
    def grade(self) -> float:
        """Return the grade so far, from 0 to 1."""
        state = self.step.state
        return grade(self.question, state.outcomes, self.tutor.course.settings.credit, state.shares)
