"""The tutor's side of a turn: its reply while that is being written."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tutor.assessment.rubric import ideas_given, ideas_needed
from tutor.dialogue.credit.effect import TurnEffect
from tutor.dialogue.observation import Observation
from tutor.dialogue.overlap import states
from tutor.dialogue.planning import open_expectations, turn_limit
from tutor.dialogue.state import History, Move, State, TutorOffer
from tutor.dialogue.wording import phrase
from tutor.script.model import Expectation, Question, Settings
from tutor.text.speech_acts import Intent


@dataclass
class TutorTurn:
    """This is a reply in the making, which rules read and moves add to.

    It lives within one call of `step`.
    """

    question: Question
    settings: Settings
    history: History
    seen: Observation
    effect: TurnEffect
    state: State
    offered: TutorOffer | None = None
    """This is what the tutor's last reply offered."""
    paragraphs: list[list[str]] = field(default_factory=lambda: [[]])
    moves: list[Move] = field(default_factory=list)
    rewording: int = 0
    """This says how many ways of putting this reply have been passed over, as the tutor had used them."""

    @property
    def left(self) -> list[Expectation]:
        """Return the ideas that are still open."""
        return open_expectations(self.question, self.state)

    @property
    def ideas_to_go(self) -> int:
        given = ideas_given(self.question, self.state.settled)
        return min(len(self.left), ideas_needed(self.question) - given)

    @property
    def is_last(self) -> bool:
        """Tell whether the dialogue has reached its turn limit."""
        return self.state.turns >= turn_limit(self.question)

    @property
    def denied(self) -> list[Expectation]:
        """Return the open expectations that this turn contradicts."""
        return [each for each in self.left if each.id in self.effect.contradicted]

    @property
    def only_objects(self) -> bool:
        """Tell whether the student insists, and brings nothing new."""
        return self.wants("objection") and not (self.effect.supplied or self.effect.wrong or self.seen.parts)

    @property
    def asked(self) -> str:
        return " ".join(act.text for act in self.seen.assessment.acts if act.kind == "question")

    @property
    def text(self) -> str:
        return "\n\n".join(" ".join(paragraph) for paragraph in self.paragraphs if paragraph)

    def wants(self, *intents: Intent) -> bool:
        """Tell whether the student's turn has any of these intents."""
        return not self.effect.intents.isdisjoint(intents)

    def update(self, **changes: object) -> None:
        self.state = self.state.model_copy(update=changes)

    def make(self, move: Move) -> None:
        """Record that the reply makes this move."""
        if move not in self.moves:
            self.moves.append(move)

    def say(self, key: str, **blanks: object) -> None:
        """Add one of the tutor's own phrases, by its key in `PHRASES`."""
        variety, gentle = f"{self.history.seed} {self.question.id}", self.settings.tone == "gentle"
        way = self.state.turns + self.rewording
        self.write(phrase(key, gentle=gentle, variety=variety, turn=way).format(**blanks))

    def write(self, markdown: str) -> None:
        # Text of several lines may be a list or a block of code, which must stand apart.
        if "\n" in markdown.strip():
            self.paragraphs += [[markdown.strip()], []]
        else:
            self.paragraphs[-1].append(markdown.strip())

    def pose(self, question: str, last: bool) -> None:
        """Ask a question. If it is the `last` of the reply, make sure that it hands the turn back."""
        self.write(question)
        if last and not question.rstrip("”\"'*) \n").endswith("?"):
            self.say("your view")

    def teach(self, markdown: str) -> None:
        """Say something about the subject, and remember it, so that pasting it back earns nothing."""
        self.write(markdown)
        self.remember(markdown)

    def remember(self, text: str) -> None:
        if text not in self.state.said:
            self.update(said=(*self.state.said, text))

    def give_away(self, expectation_ids: Iterable[str]) -> None:
        """Count these ideas as told, unless they are credited already."""
        for key in expectation_ids:
            if key not in (*self.state.covered, *self.state.granted):
                pending = self.state.pending
                self.state = self.state.helped(key, "told")
                self.update(
                    outcomes={**self.state.outcomes, key: "told"},
                    pending=None if pending and pending.expectation == key else pending,
                    last_topic=key,
                )

    def point_to(self, expectation_ids: Iterable[str]) -> None:
        """Count these ideas as prompted, because the reply all but states them."""
        for key in expectation_ids:
            if key not in self.state.outcomes:
                self.state = self.state.helped(key, "prompt")

    def give_away_stated(self, text: str) -> None:
        self.give_away(each.id for each in self.question.expectations if states(text, each))

    def new_paragraph(self) -> None:
        self.paragraphs.append([])
