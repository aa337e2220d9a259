"""Puts students' questions to the tutor with one book as its reading, and prints each reply to be labelled.

    python benchmarks/reading_answers.py DATA benchmarks/reading/held-out.csv

A reply answers its question, is beside the point, or declines. Only the last can be counted without reading.
"""

import argparse
import csv
import statistics
import time
from collections import Counter
from functools import cache
from pathlib import Path

from tutor.classroom.tutoring import Tutor
from tutor.files.corpus import bundled_corpus, read_corpus
from tutor.lsa.cache import space_of
from tutor.matchers.registry import create_matcher
from tutor.script.model import Course, Expectation, Question, Topic

# The books say nothing of this question, so no answer is withheld for giving it away.
QUESTION = Question(
    id="q", text="Name the metre.", expectations=(Expectation(id="e", answers=("trochaic",)),)
)
COURSE = Course(course="reading", topics=(Topic(id="t", questions=(QUESTION,)),))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--matcher", default="semantic")
    options = parser.parse_args()
    matcher = create_matcher(options.matcher, space_of((), bundled_corpus()))

    @cache
    def tutor_on(book: str) -> Tutor:
        return Tutor(COURSE, matcher, {Path(book).name: read_corpus([options.data / "corpora" / book])})

    counts: Counter[str] = Counter()
    seconds = []
    with options.questions.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            tutor, began = tutor_on(row["book"]), time.process_time()
            seen = tutor.respond("q", tutor.begin("q").state, row["question"]).observation
            seconds.append(time.process_time() - began)
            passage = seen and seen.passage
            place = "in the book" if row["in_book"] == "1" else "not in the book"
            counts[f"{place}, {'quoted' if passage else 'declined'}"] += 1
            print(f"{row['question']} ({place})\n    {passage.text if passage else 'Declined.'}")
    print(dict(counts), f"Median processor time: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
