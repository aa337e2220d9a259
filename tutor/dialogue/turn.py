"""One reply in the making."""

from dataclasses import dataclass, field

from tutor.dialogue.judgement import Judgement
from tutor.dialogue.observation import Observation
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.state import History, Move, State
from tutor.dialogue.wording import phrase
from tutor.script.model import Expectation, Question, Settings
from tutor.text.speech_acts import Intent


@dataclass
class Turn:
    """Rules read it and moves add to it. It lives within one call of `step`."""

    question: Question
    settings: Settings
    history: History
    seen: Observation
    judged: Judgement
    state: State
    paragraphs: list[list[str]] = field(default_factory=lambda: [[]])
    moves: list[Move] = field(default_factory=list)

    @property
    def left(self) -> list[Expectation]:
        return open_expectations(self.question, self.state)

    @property
    def text(self) -> str:
        return "\n\n".join(" ".join(paragraph) for paragraph in self.paragraphs if paragraph)

    def wants(self, *intents: Intent) -> bool:
        return not self.judged.intents.isdisjoint(intents)

    def update(self, **changes: object) -> None:
        self.state = self.state.model_copy(update=changes)

    def make(self, move: Move) -> None:
        if move not in self.moves:
            self.moves.append(move)

    def say(self, key: str, **blanks: object) -> None:
        variety, gentle = f"{self.history.seed} {self.question.id}", self.settings.tone == "gentle"
        self.write(phrase(key, gentle=gentle, variety=variety, turn=self.state.turns).format(**blanks))

    def write(self, markdown: str) -> None:
        # Text of several lines may be a list or a block of code, which must stand apart.
        if "\n" in markdown.strip():
            self.paragraphs += [[markdown.strip()], []]
        else:
            self.paragraphs[-1].append(markdown.strip())

    def teach(self, markdown: str) -> None:
        """Say something about the subject, and remember it, so that pasting it back earns nothing."""
        self.write(markdown)
        self.remember(markdown)

    def remember(self, text: str) -> None:
        if text not in self.state.said:
            self.update(said=(*self.state.said, text))

    def new_paragraph(self) -> None:
        self.paragraphs.append([])
