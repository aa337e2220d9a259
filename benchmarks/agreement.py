"""How well `semantic` and `lexical` agree with human raters, on questions that they were not fitted on.

    python benchmarks/agreement.py DATA [--matcher NAME] [--part ratings|marks|traps|course] [--no-corpus]

DATA holds ratings, corpora and cases. Each question is judged by the shipped weights of the fold that left it
out. Marks are drawn at random, with fixed seeds, and the figures are for the answers that were not drawn.
"""

import argparse
import random
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml

from tutor.assessment.assess import Answer, assess
from tutor.files.corpus import bundled_corpus, read_corpus
from tutor.lab.dataset import read_answers, read_questions
from tutor.lab.metrics import f1, pearson
from tutor.lab.refit.examples import rating_sets
from tutor.lab.scoring import space_for
from tutor.lsa.build import build_space
from tutor.matchers.protocol import Mark
from tutor.matchers.registry import create_matcher
from tutor.script.bundled import bundled_course

ROOT = Path(__file__).parent.parent
PARTS = ("ratings", "marks", "traps", "course")
MARKED = {
    "mohler": lambda count: 10,
    "scientsbank": lambda count: round(0.8 * count),
    "beetle": lambda count: round(0.8 * count),
}
DRAWS = 5
NEVER_CREDITED = ("negation", "opposite", "swap", "number", "wrong_number")


def figures(examples, results):
    if not examples[0].label:
        return {"r": pearson([each.score for each in results], [each.mark for each in examples])[0]}
    ours, theirs = (
        np.array([each if each in ("correct", "contradictory") else "other" for each in verdicts])
        for verdicts in ([each.verdict for each in results], [each.label for each in examples])
    )
    return {"two-way F1": f1(ours == "correct", theirs == "correct")[0], "three-way F1": f1(ours, theirs)[0]}


def drawn(examples, how_many, seed):
    """A labelled answer is marked 1 or 0, as the sets' own column `correct` has it."""
    by_question = defaultdict(list)
    for example in examples:
        by_question[example.answer.question.id].append(example)
    chance, rest, answers = random.Random(seed), [], []
    for group in by_question.values():
        chance.shuffle(group)
        cut = how_many(len(group))
        marks = tuple(
            Mark(each.answer.text, float(each.mark == 1) if each.label else each.mark) for each in group[:cut]
        )
        rest += group[cut:]
        answers += [replace(each.answer, marks=marks) for each in group[cut:]]
    return rest, answers


def with_marks(matcher, examples, how_many):
    draws = [drawn(examples, how_many, seed) for seed in range(DRAWS)]
    results = iter(assess(matcher, [answer for _, answers in draws for answer in answers]))
    found = [figures(rest, [next(results) for _ in rest]) for rest, _ in draws]
    return {key: np.mean([each[key] for each in found]) for key in found[0] if key != "three-way F1"}


def show(name, what, found):
    print(f"{name:9} {what:36}", "  ".join(f"{key} {value:.3f}" for key, value in found.items()), flush=True)


def rated(name, data, parts, use_corpus, only):
    for rating_set in rating_sets(data / "ratings"):
        if only and rating_set.name not in only:
            continue
        corpus = read_corpus([rating_set.corpus]) if use_corpus and rating_set.corpus else bundled_corpus()
        matcher = create_matcher(name, build_space(corpus + rating_set.documents())).held_out()
        examples = rating_set.examples
        assert all(matcher.fitted_on(each.answer.question.text) for each in examples), (
            "Refit on these sets first."
        )
        if "ratings" in parts:
            show(
                name, rating_set.name, figures(examples, assess(matcher, [each.answer for each in examples]))
            )
        if "marks" in parts and rating_set.name in MARKED:
            show(
                name, f"{rating_set.name} with marks", with_marks(matcher, examples, MARKED[rating_set.name])
            )


def traps(name, folder):
    questions = read_questions(folder / "questions.csv")
    sheet = read_answers(folder / "answers.csv", questions)
    results = assess(
        create_matcher(name, space_for(questions)), list(map(Answer, sheet.texts, sheet.questions))
    )
    rows = list(zip(sheet.table.texts("kind"), sheet.table.texts("correct"), results, strict=True))
    errors = Counter(kind for kind, correct, each in rows if (each.verdict == "correct") != (correct == "1"))
    show(name, f"{folder.parent.name}/{folder.name}", {"accuracy": 1 - errors.total() / len(rows)})
    credited = sum(errors[kind] for kind in NEVER_CREDITED)
    print(f"{'':10}of {len(rows)}; reversals or wrong numbers credited: {credited}; errors: {dict(errors)}")


def course(name):
    """Scripted students on the bundled course, one claim a turn."""
    script = bundled_course()
    matcher = create_matcher(name, build_space(bundled_corpus() + script.documents())).held_out()
    turns = [
        (kind, target, Answer(text, script.question(question)))
        for file in sorted((ROOT / "tests" / "students").glob("*.yaml"))
        for question, kinds in yaml.load(file.read_bytes(), yaml.BaseLoader).items()
        for kind, texts in kinds.items()
        for target, text in texts.items()
    ]
    outcomes = defaultdict(lambda: defaultdict(list))
    for (kind, target, _), result in zip(
        turns, assess(matcher, [answer for _, _, answer in turns]), strict=True
    ):
        matched = {
            each.target for each in result.expectations + result.misconceptions if each.status == "matched"
        }
        outcomes[kind]["matched"].append(target in matched)
        outcomes[kind]["another credited"].append(
            any(each.target in matched - {target} for each in result.expectations)
        )
        called_wrong = result.verdict == "contradictory" or any(
            each.status == "contradicted" for each in result.expectations
        )
        outcomes[kind]["called wrong"].append(called_wrong)
    for kind, shares in outcomes.items():
        show(
            name,
            f"course, {kind} ({len(shares['matched'])})",
            {key: np.mean(each) for key, each in shares.items()},
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--matcher", action="append", choices=["semantic", "lexical"])
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument(
        "--no-corpus", action="store_true", help="use the bundled primer, not the subject's corpus"
    )
    parser.add_argument("--set", action="append", help="only this rating set")
    options = parser.parse_args()
    parts = options.part or PARTS
    for name in options.matcher or ["semantic", "lexical"]:
        if {"ratings", "marks"}.intersection(parts):
            rated(name, options.data, parts, not options.no_corpus, options.set)
        if "traps" in parts:
            traps(name, options.data / "cases" / "meaning")
            traps(name, ROOT / "benchmarks" / "traps")
        if "course" in parts:
            course(name)


if __name__ == "__main__":
    main()
