"""How well `semantic` and `lexical` agree with labels on questions that they were not fitted on.

    python benchmarks/agreement.py DATA [--matcher NAME] [--part PART] [--split test|development]

DATA holds ratings, corpora and cases. `lexical` judges each question by the weights of the fold that left it
out. Marks are drawn at random, with fixed seeds, and the figures are for the answers that were not drawn.
It prints no single answer, since nobody may read the errors on the test.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml

from tutor.assessment.assess import Answer, assess
from tutor.classroom.tutoring import Tutor
from tutor.files.corpus import bundled_corpus, read_corpus
from tutor.lab.dataset import read_answers, read_questions
from tutor.lab.metrics import f1, pearson
from tutor.lab.refit.examples import rating_sets
from tutor.lab.scoring import space_for
from tutor.lab.training.real_answers import splits_of
from tutor.lab.training.turns import read_turns
from tutor.lsa.build import build_space
from tutor.matchers.protocol import Mark
from tutor.matchers.registry import create_matcher
from tutor.script.bundled import bundled_course
from tutor.script.model import Course, Topic

ROOT = Path(__file__).parent.parent
PARTS = ("turns", "ratings", "marks", "traps", "course")
MARKED = {
    "mohler": lambda count: 10,
    "scientsbank": lambda count: round(0.8 * count),
    "beetle": lambda count: round(0.8 * count),
}
DRAWS = 5
NEVER_CREDITED = ("negation", "opposite", "swap", "number", "wrong_number", "salad")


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


def unfitted(name, paragraphs, questions):
    """The matcher, with weights that have seen none of these questions."""
    matcher = create_matcher(name, build_space(paragraphs))
    if hasattr(matcher, "held_out"):
        return matcher.held_out()
    if any(matcher.fitted_on(each.text) for each in questions):
        print(f"{name} was trained or calibrated on some of the next questions, so they flatter it.")
    return matcher


def first_replies(name, course, turns):
    tutor = Tutor(course, unfitted(name, bundled_corpus() + course.documents(), course.questions))
    return [tutor.respond(key, tutor.begin(key).state, text) for key, text in turns]


def whole_turns(name, split):
    """First turns in a dialogue. A turn is right if it states an idea, and nothing in it is wrong."""
    turns = [each for each in read_turns(ROOT / "training" / split) if not (each.pending or each.previous)]
    questions = tuple(dict.fromkeys(each.question for each in turns))
    course = Course(course=split, topics=(Topic(id=split, questions=questions),))
    steps = first_replies(name, course, [(each.question.id, each.text) for each in turns])
    shares, chances = defaultdict(list), []
    for turn, step in zip(turns, steps, strict=True):
        ideas = {each.id: turn.labels[each.id] for each in turn.question.expectations}
        stated, credited = {key for key in ideas if ideas[key] == "said"}, set(step.reply.covered)
        mistaken = any(turn.labels[each.id] == "said" for each in turn.question.misconceptions)
        shares["ideas found"] += [key in credited for key in stated]
        shares["credit deserved"] += [key in stated for key in credited]
        shares["turns wholly right"].append(stated == credited)
        if not stated:
            shares["wrong turns credited"].append(bool(credited))
        elif not mistaken and "contradicted" not in ideas.values():
            shares["right turns called wrong"].append(step.reply.feedback in ("negative", "negative-neutral"))
        chances += [
            (each.support, each.target in stated) for each in step.observation.assessment.expectations
        ]
    for key, values in shares.items():
        show(name, f"turns, {key}", {f"{sum(values)} of {len(values)}": np.mean(values)})
    show(name, "turns", {"calibration error": calibration_error(*np.array(chances).T)})


def calibration_error(support, stated):
    """The mean gap between support and the share of ideas stated, in ten bins of support."""
    bins = np.minimum(support * 10, 9).astype(int)
    return np.abs(np.bincount(bins, support - stated)).sum() / len(support)


def reported_turns(name, file):
    with file.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    steps = first_replies(name, bundled_course(), [(row["question_id"], row["turn"]) for row in rows])
    right = [
        set(step.reply.covered) == set(row["covered"].split()) for row, step in zip(rows, steps, strict=True)
    ]
    show(name, "cases/turns.csv", {f"{sum(right)} of {len(right)}": np.mean(right)})


def rated(name, data, parts, split, only):
    for rating_set in rating_sets(data / "ratings"):
        if only and rating_set.name not in only:
            continue
        splits = splits_of(rating_set)
        examples = [each for each in rating_set.examples if splits[each.answer.question.id] == split]
        paragraphs = read_corpus([rating_set.corpus]) + rating_set.documents()
        matcher = unfitted(name, paragraphs, {each.answer.question for each in examples})
        if "ratings" in parts:
            show(
                name,
                f"{rating_set.name} ({len(examples)})",
                figures(examples, assess(matcher, [each.answer for each in examples])),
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
    print(f"{'':10}of {len(rows)}; traps credited: {credited}; errors: {dict(errors)}")


def course(name):
    """Scripted students on the bundled course, one claim a turn."""
    script = bundled_course()
    matcher = unfitted(name, bundled_corpus() + script.documents(), script.questions)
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
    parser.add_argument("--split", choices=["test", "development"], default="test")
    parser.add_argument("--set", action="append", help="only this rating set")
    options = parser.parse_args()
    parts = options.part or PARTS
    for name in options.matcher or ["semantic", "lexical"]:
        if "turns" in parts:
            whole_turns(name, options.split)
        if {"ratings", "marks"}.intersection(parts):
            rated(name, options.data, parts, options.split, options.set)
        if "traps" in parts:
            traps(name, options.data / "cases" / "meaning")
            traps(name, ROOT / "benchmarks" / "traps")
        if "course" in parts:
            reported_turns(name, options.data / "cases" / "turns.csv")
            course(name)


if __name__ == "__main__":
    main()
