"""How often a plain reference, with nothing set up, gives full credit to right answers and to wrong ones.

    python -m benchmarks.rubrics [--data DATA] [--closed FILE...] [--matcher NAME] [--errors]

DATA holds cases/model-answers.csv, whose model answers are split as the editor would split them. Each FILE
holds closed answers in the form of tests/assessment/checkers/answers.txt, with each reference as one idea.
"""

import argparse
import csv
from pathlib import Path

from tests.closed_answers import read_blocks
from tutor.assessment.assess import Answer, assess
from tutor.authoring.splitting import with_ideas_from
from tutor.files.corpus import bundled_corpus
from tutor.lsa.build import build_space
from tutor.matchers.registry import create_matcher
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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--closed", type=Path, nargs="+", default=[], metavar="FILE")
    parser.add_argument("--matcher", default="semantic")
    parser.add_argument("--errors", action="store_true", help="show each answer that is misjudged")
    options = parser.parse_args()
    matcher = create_matcher(options.matcher, build_space(bundled_corpus()))
    if options.data:
        report("Model answers", matcher, model_answers(options.data), options.errors)
    for path in options.closed:
        report(path.name, matcher, closed_answers(path), options.errors)


if __name__ == "__main__":
    main()
