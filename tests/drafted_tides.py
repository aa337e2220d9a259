"""A short chapter, and questions on it as a language model might write them."""

import copy
import json

PULL = "The Moon’s gravity pulls on the oceans and raises two bulges of water."
TURN = "The Earth turns through both bulges each day, so a coast has two high tides."
LINE = "At new moon and full moon the Sun and the Moon are in line, and their pulls add up."
CHAPTER = [f"{PULL} {TURN}", f"{LINE} The large tides that follow are called spring tides."]

_TIDES = {
    "question": "Why does the sea rise and fall?",
    "ideas": [
        {
            "passage": PULL,
            "kind": "claim",
            "wordings": ["The Moon's gravity pulls on the oceans.", "The Moon attracts the water."],
            "hints": [{"text": "What large body is nearest to us?", "answer": "the Moon"}],
            "prompts": [{"text": "Which force of the Moon acts on the sea?", "answer": "gravity"}],
            "explanation": "The Moon's gravity heaps the water up.",
            "samples": ["the moon's gravity pulls on the oceans"],
        },
        {"passage": TURN, "kind": "claim", "wordings": ["The Earth turns through the bulges."]},
    ],
    "misconceptions": [{"claim": "Wind causes tides.", "correction": "Tides come on calm days too."}],
    "near_misses": [],
    "summary": "The Moon raises bulges, and the Earth turns through them.",
}
SPRING = {
    "question": "Why are some tides much larger than others?",
    "ideas": [
        {"passage": LINE, "kind": "claim", "wordings": ["The Sun and the Moon are sometimes in line."]}
    ],
}
GLOSSARY = [{"term": "spring tide", "meaning": "The largest tide of the month."}]


def tides(first_idea=None, **fields):
    """The first question, with these fields of it or of its first idea changed."""
    question = copy.deepcopy(_TIDES) | fields
    if first_idea:
        question["ideas"][0] |= first_idea
    return question


def reply(*questions, glossary=GLOSSARY):
    return json.dumps({"questions": questions, "glossary": glossary}, indent=1, ensure_ascii=False)
