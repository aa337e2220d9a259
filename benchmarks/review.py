"""How many decisions a simulated instructor needs to put a class's grades right.

    python benchmarks/review.py DATA [--split development|test] [--plot FILE]

DATA holds ratings. The answers are those of scientsbank and beetle on the split's questions, and an answer
is graded rightly if it is credited exactly when its human label is `correct`. Only marks change a grade.

By question, the instructor always takes the group with the largest gain, reads every wording in it, and gives
the label of most of its answers. That is one decision, and each wording that is pulled out is one more. In
the order of release 0.2.0's queue, the least sure answer comes first and each is one decision. Both start
from today's judge. It prints no single answer, since nobody may read the errors on the test.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import PercentFormatter

from tutor.assessment.assess import assess
from tutor.classroom.stakes import Stake
from tutor.grading.answers import WHOLE
from tutor.grading.review.groups import IdeaAnswer, Pool
from tutor.grading.sheets.answers import stakes_of_whole
from tutor.lab.refit.examples import rating_sets
from tutor.lab.report.canvas import COLOURS, MUTED, panels, render
from tutor.lab.training.real_answers import splits_of
from tutor.matchers.registry import create_matcher

SETS = ("scientsbank", "beetle")
BUDGET = 0.25
TARGET = 0.92


class Point(NamedTuple):
    decisions: int
    read: int
    """The wordings that were shown."""
    wrong: int
    expected: float = 0.0
    """How many the pages would say may still be wrong."""
    in_doubt: int = 0


def judged(data, split):
    """The entries of each question, and by an entry's id whether its label is `correct`."""
    examples = []
    for rated in rating_sets(data / "ratings"):
        if rated.name in SETS:
            splits = splits_of(rated)
            examples += [each for each in rated.examples if splits[each.answer.question.id] == split]
    # `semantic` uses no space.
    return entries_of(examples, assess(create_matcher("semantic", None), [each.answer for each in examples]))


def entries_of(examples, results):
    questions = defaultdict(list)
    for at, (example, result) in enumerate(zip(examples, results, strict=True)):
        stake = Stake(**stakes_of_whole(result, result.score, result.confidence)[WHOLE])
        questions[example.answer.question].append(
            IdeaAnswer(at, example.answer.text, stake, student=at, work=at)
        )
    return list(questions.values()), [each.label == "correct" for each in examples]


def count_wrong(entries, right):
    return sum(
        (each.credited if each.mark is None else bool(each.mark)) != right[each.id] for each in entries
    )


def by_question(questions, right, pulls_out=True):
    def opened(entries):
        pool = Pool(entries)
        doubted = pool.groups()
        group = next(iter(doubted or pool.groups(sure_too=True)), None)
        return pool, group, (bool(doubted), group.gain if group else -1)

    def label(entries):
        return fmean(right[each.id] for each in entries) > 0.5

    states, decisions, read = list(map(opened, questions)), 0, 0
    while True:
        pools = [pool for pool, _, _ in states]
        wrong = sum(count_wrong(each.entries, right) for each in pools)
        expected = sum(sum(each.risks.values()) for each in pools)
        yield Point(decisions, read, wrong, expected, sum(len(each.waiting()) for each in pools))
        at = max(range(len(states)), key=lambda at: states[at][2])
        pool, group, _ = states[at]
        if group is None:
            return
        shared = label(group.entries)
        own = [label(each.entries) if pulls_out else shared for each in group.wordings]
        marks = {
            each.id: float(mark)
            for wording, mark in zip(group.wordings, own, strict=True)
            for each in wording.entries
        }
        decisions, read = decisions + 1 + sum(each != shared for each in own), read + len(own)
        states[at] = opened([replace(each, mark=marks.get(each.id, each.mark)) for each in pool.entries])


def one_by_one(questions, right):
    entries = sorted(
        (each for own in questions for each in own), key=lambda each: abs(each.stake.chance - 0.5)
    )
    wrong = count_wrong(entries, right)
    yield Point(0, 0, wrong)
    for decisions, each in enumerate(entries, start=1):
        wrong -= each.credited != right[each.id]
        yield Point(decisions, decisions, wrong)


def report(curves, answers):
    def within_budget(curve):
        return [each for each in curve if each.decisions <= BUDGET * answers][-1]

    ours, old = curves["By question"], curves["Least sure first, as in 0.2.0"]
    print(f"{answers:,} answers, {1 - ours[0].wrong / answers:.1%} graded rightly before review")
    print(f"\nAfter one decision for every four answers (target {TARGET:.0%}):")
    for name, curve in curves.items():
        point = within_budget(curve)
        print(f"  {name}: {1 - point.wrong / answers:.1%}, with {point.read:,} wordings read")
    print("\nDecisions for the same agreement (target: at most half):")
    for most in (within_budget(ours).wrong, int((1 - TARGET) * answers)):
        new, before = (
            next((each.decisions for each in own if each.wrong <= most), np.nan) for own in (ours, old)
        )
        print(f"  {1 - most / answers:.1%}: {new} against {before}, or {new / max(before, 1):.2f} of them")
    print("\nGrades said to be wrong, and really wrong:")
    done = next(each for each in ours if not each.in_doubt)
    for name, point in (("before review", ours[0]), ("once none is in doubt", done)):
        print(f"  {name} ({point.decisions} decisions): {point.expected:.0f} and {point.wrong}")


def plot(curves, answers):
    canvas, (axes,) = panels(1, 4.2)
    for (name, curve), colour, style in zip(curves.items(), COLOURS, ("-", ":", "--"), strict=False):
        decisions, _, wrong, *_ = np.array(curve).T / answers
        axes.plot(100 * decisions, 1 - wrong, style, label=name, color=colour)
    axes.plot(100 * BUDGET, TARGET, "x", color=MUTED, markersize=8, label="Target")
    axes.set(xlabel="Decisions for every 100 answers", ylabel="Answers rightly credited or refused")
    axes.set_xlim(0, 100)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid()
    axes.legend(loc="lower right")
    return canvas


def curves_of(questions, right):
    return {
        "By question": list(by_question(questions, right)),
        "By question, never pulling out": list(by_question(questions, right, pulls_out=False)),
        "Least sure first, as in 0.2.0": list(one_by_one(questions, right)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["development", "test"], default="development")
    parser.add_argument("--plot", type=Path, default=Path("review.png"), help="where to write the PNG")
    arguments = parser.parse_args()
    questions, right = judged(arguments.data, arguments.split)
    curves = curves_of(questions, right)
    report(curves, len(right))
    arguments.plot.write_bytes(render(lambda: plot(curves, len(right))).png)


if __name__ == "__main__":
    main()
