"""How often a plain reference, with nothing set up, gives full credit to right answers and to wrong ones.

    python -m benchmarks.rubrics [--data DATA] [--closed FILE...] [--matcher NAME] [--errors] [--times]

DATA holds cases/model-answers.csv, whose model answers are split as the editor would split them. Each FILE
holds closed answers in the form of tests/assessment/checkers/answers.txt, with each reference as one idea.
"""

import argparse
import csv
import statistics
import time
from itertools import chain
from pathlib import Path

from tests.closed_answers import read_blocks
from tutor.assessment.assess import Answer, assess, rules_for
from tutor.authoring.splitting import with_ideas_from
from tutor.files.corpus import bundled_corpus
from tutor.lsa.build import build_space
from tutor.matchers.registry import create_matcher
from tutor.script.bundled import bundled_course
from tutor.script.model import Expectation, Question


def model_answers(data):
    """A right example may be left undecided, so only the wrong ones count."""
    with (data / "cases" / "model-answers.csv").open(encoding="utf-8", newline="") as lines:
        rows = [row for row in csv.DictReader(lines) if (row["kind"], row["correct"]) != ("example", "1")]
    for row in rows:
        question = with_ideas_from(Question(id="question", text=row["question"]), row["reference"], "x")
        yield Answer(row["answer"], question), row["correct"] == "1"


def closed_answers(path):
    for _, text, reference, answers in read_blocks(path):
        question = Question(
            id="question", text=text, expectations=(Expectation(id="a", answers=(reference,)),)
        )
        yield from ((Answer(answer, question), is_right) for answer, is_right in answers.items())


def bundled_claims():
    """Each misconception of the science course, as a one-sentence answer to its question's first idea."""
    for question in bundled_course("introductory-science").questions:
        alone = Question(id=question.id, text=question.text, expectations=question.expectations[:1])
        for misconception in question.misconceptions:
            yield from ((Answer(each, alone), False) for each in misconception.answers)


def report(name, matcher, cases, shows_errors):
    answers, labels = zip(*cases, strict=True)
    rows = list(zip(answers, labels, assess(matcher, answers), strict=True))
    right = [result.verdict for _, is_right, result in rows if is_right]
    wrong = [result.verdict for _, is_right, result in rows if not is_right]
    print(
        f"{name}: {right.count('correct')} of {len(right)} right answers credited"
        f" and {right.count('contradictory')} called wrong;"
        f" {len(wrong) - wrong.count('correct')} of {len(wrong)} wrong ones refused"
    )
    for answer, is_right, result in rows if shows_errors else ():
        if is_right != (result.verdict == "correct"):
            print(f"  {'Right' if is_right else 'Wrong'}, but {result.verdict}: {answer.text}")
            for idea, found in zip(answer.question.expectations, result.expectations, strict=True):
                print(f"    {found.kind} {found.status} {found.support:.2f} {idea.answers[0]} {found.fault}")


def report_times(matcher, cases):
    """Each answer is assessed alone, as a turn is, once its question is ready. Each has one idea."""
    seconds = {"number": [], "formula": [], "claim": []}
    for answer, _ in cases:
        kind, *others = (rule.kind for rule in rules_for(matcher, answer.question).values())
        if kind in seconds and not others:
            assess(matcher, [Answer("It is some other thing.", answer.question)])
            began = time.process_time()
            assess(matcher, [answer])
            seconds[kind].append(time.process_time() - began)
    for kind, taken in seconds.items():
        if taken:
            median, mean, most = (1000 * of(taken) for of in (statistics.median, statistics.mean, max))
            print(
                f"{kind}: {len(taken)} answers, CPU ms: median {median:.1f}, mean {mean:.1f}, most {most:.1f}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--closed", type=Path, nargs="+", default=[], metavar="FILE")
    parser.add_argument("--matcher", default="semantic")
    parser.add_argument("--errors", action="store_true", help="show each answer that is misjudged")
    parser.add_argument("--times", action="store_true", help="time each kind of idea, and nothing else")
    options = parser.parse_args()
    matcher = create_matcher(options.matcher, build_space(bundled_corpus()))
    sets = {"Model answers": model_answers(options.data)} if options.data else {}
    sets |= {path.name: closed_answers(path) for path in options.closed}
    if options.times:
        report_times(matcher, [*chain(*sets.values()), *bundled_claims()])
        return
    for name, cases in sets.items():
        report(name, matcher, cases, options.errors)


if __name__ == "__main__":
    main()
