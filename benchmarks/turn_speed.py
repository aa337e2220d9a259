"""How long the default matcher takes over a turn on the bundled course, and over the costliest legal turns.

    python benchmarks/turn_speed.py [--beside PYTHON]

PYTHON is an interpreter with another release installed, which then takes the same turns. Each question has
been answered once before the clock starts, as it has in a class.
"""

import argparse
import random
import string
import subprocess
import time
from pathlib import Path
from statistics import median

import yaml

from tutor.classroom.tutoring import MAX_TURN_LENGTH, Tutor
from tutor.files.corpus import bundled_corpus
from tutor.script.bundled import bundled_course_path

STUDENTS = Path(__file__).parent.parent / "tests" / "students"
LONG_TURN_QUESTION = "why-ram"


def seconds(tutor, question, text):
    state, start = tutor.begin(question).state, time.perf_counter()
    tutor.respond(question, state, text)
    return time.perf_counter() - start


def usual_turns(tutor):
    times = []
    for file in sorted(STUDENTS.glob("*.yaml")):
        for question, kinds in yaml.load(file.read_bytes(), yaml.BaseLoader).items():
            seconds(tutor, question, "It has to do with how the computer works.")
            times += [
                seconds(tutor, question, next(iter(kinds[kind].values()))) for kind in ("fresh", "terse")
            ]
    return times


def long_turns():
    chance, prose = random.Random(0), " ".join(bundled_corpus())
    words = [word for word in prose.split()[:3000] if word.isalpha()]

    def filled(piece):
        return "".join(piece() for _ in range(MAX_TURN_LENGTH))

    return {
        "prose": prose,
        "two-word sentences": filled(lambda: f"{chance.choice(words)} {chance.choice(words)}. "),
        "short claims": filled(lambda: f"RAM is {chance.choice(words)}. "),
        "one-letter lines": filled(lambda: f"{chance.choice(string.ascii_lowercase)}.\n"),
        "numbers": filled(lambda: f"{chance.randrange(1000)}, "),
        "symbols": filled(lambda: chance.choice(string.punctuation + "ab ")),
        "made-up words": filled(lambda: "".join(chance.choices(string.ascii_lowercase, k=7)) + " "),
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--beside", metavar="PYTHON")
    options = parser.parse_args()
    tutor = Tutor.for_script(bundled_course_path(), "semantic")
    times = usual_turns(tutor)
    print(f"{len(times)} turns: median {median(times) * 1000:.0f} ms")
    costs = {
        kind: seconds(tutor, LONG_TURN_QUESTION, text[:MAX_TURN_LENGTH])
        for kind, text in long_turns().items()
    }
    for kind, cost in costs.items():
        print(
            f"The longest turn of {kind}: {cost:.2f} s, {cost / costs['prose']:.1f} times prose",
            flush=True,
        )
    if options.beside:
        print(f"Beside it, {options.beside}:", flush=True)
        subprocess.run([options.beside, __file__], check=True)


if __name__ == "__main__":
    main()
