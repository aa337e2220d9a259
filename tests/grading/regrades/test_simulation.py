"""Whatever the order of turns, marks and regrades, what is stored is what a fresh computation gives."""

import random

import pytest

from tests.fixtures.classes import IDEAS
from tutor.grading.dialogues.answers import settle_dialogues
from tutor.grading.regrades.changes import count_changes, undo_regrade
from tutor.grading.review.marking import mark

TEXTS = [
    *IDEAS.values(),
    "RAM is slower than a disk.",
    "The CPU holds the programs that are running.",
    "RAM keeps its contents when the power is off.",
    "RAM loses its contents",
    "when the power is off",
    "Zippy chips leave platters in the dust.",
    "Gerbils doze in the attic.",
    "running",
    "hint please",
    "hint please",
    "skip",
    "tell me",
    "yes",
    "I already said that",
]


class Simulation:
    def __init__(self, reviewer, seed):
        self.reviewer, self.session, self.rng = reviewer, reviewer.session, random.Random(seed)
        self.dialogues = [reviewer.student_says(self.rng.choice(TEXTS)) for _ in range(3)]
        self.regrades, self.markings = [], 0
        self.log = []

    def stored(self):
        self.session.commit()
        self.reviewer.run_jobs()
        self.session.expire_all()
        return [
            (each.grade, each.outcomes, each.overrides, [(turn.stakes, turn.moot) for turn in each.turns])
            for each in self.dialogues
        ]

    def take_turn(self):
        dialogue = self.rng.choice(self.dialogues)
        if not dialogue.done:
            self.reviewer.room.answer(dialogue.user, text := self.rng.choice(TEXTS))
            self.log.append(("say", dialogue.id, text, dialogue.outcomes))

    def mark(self):
        dialogue = self.rng.choice(self.dialogues)
        turn = self.reviewer.turn(dialogue, self.rng.randint(1, dialogue.turn_count))
        (answer,) = self.reviewer.source.load([turn.id])
        given = {**answer.preselected, self.rng.choice(list(IDEAS)): self.rng.choice([0.0, 1.0])}
        is_new = given != answer.given
        mark(self.reviewer.source, [turn.id], given)
        self.session.commit()
        self.markings += is_new
        self.log.append(("mark", dialogue.id, turn.number, turn.text, given, dialogue.outcomes))
        return is_new

    def undo_mark(self):
        if self.markings:
            self.reviewer.undo()
            self.markings -= 1
            self.log.append("unmark")

    def mark_and_undo(self):
        before = self.stored()
        if self.mark():
            self.undo_mark()
        assert self.stored() == before, self.log

    def regrade(self):
        self.reviewer.apply(regrade := self.reviewer.preview())
        self.regrades.append(regrade)
        self.log.append("regrade")
        assert self.changes_previewed() == 0, self.log

    def undo_regrade(self):
        if self.regrades:
            regrade = self.regrades.pop(self.rng.randrange(len(self.regrades)))
            undo_regrade(self.session, self.reviewer.user, regrade)
            self.log.append(("unregrade", regrade.id))

    def regrade_and_undo(self):
        before = self.stored()
        self.reviewer.apply(regrade := self.reviewer.preview())
        undo_regrade(self.session, self.reviewer.user, regrade)
        assert self.stored() == before, self.log

    def changes_previewed(self):
        return count_changes(self.session, self.reviewer.user, self.reviewer.preview()).total


@pytest.mark.parametrize("seed", range(8))
def test_grades_and_stakes_are_never_stale(reviewer, new_release, seed):
    run = Simulation(reviewer, seed)
    for _ in range(9):
        run.take_turn()
    new_release()
    assert run.changes_previewed() == 0, run.log

    steps = [*[run.take_turn] * 4, *[run.mark, run.mark_and_undo] * 2, run.undo_mark]
    steps += [run.regrade, run.undo_regrade, run.regrade_and_undo]
    for _ in range(30):
        run.rng.choice(steps)()
        stored = run.stored()
        settle_dialogues(run.session, run.dialogues, {})
        assert run.stored() == stored, run.log
