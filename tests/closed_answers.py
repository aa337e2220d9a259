"""Reads a file of closed answers, for the checkers' tests and their benchmark."""

from pathlib import Path

REGRESSIONS = Path(__file__).parent / "assessment" / "checkers" / "answers.txt"


def read_blocks(path=REGRESSIONS):
    """Each block is its kind, its question, its reference, and whether each answer is right."""
    found = []
    for line in path.read_text("utf-8").splitlines():
        if line[0] in "+-":
            found[-1][3].update(dict.fromkeys(line[2:].split(" ¦ "), line[0] == "+"))
        elif line[0] != "#":
            found.append((*line.split(" ¦ "), {}))
    return found
