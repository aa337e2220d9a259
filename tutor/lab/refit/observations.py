"""Run the examples through the very code that judges students' answers, up to the weights."""

from dataclasses import dataclass

from tutor.assessment.assess import case_of, targets_of
from tutor.files.corpus import bundled_corpus, read_corpus
from tutor.lab.refit.examples import ExampleSet, RatedAnswer
from tutor.lsa.build import build_space
from tutor.matchers.lexical.extraction import FeatureExtractor, Measurement
from tutor.progress import Progress

_ANSWERS_BETWEEN_REPORTS = 200


@dataclass(frozen=True)
class Observed:
    set_name: str
    example: RatedAnswer
    seen: Measurement


def observe(examples: ExampleSet, progress: Progress) -> list[Observed]:
    """Measure each answer's features. Half are read without the subject's corpus, as some courses are."""
    corpora = [bundled_corpus(), *([read_corpus([examples.corpus])] if examples.corpus else [])]
    extractors = [FeatureExtractor(build_space(corpus + examples.documents())) for corpus in corpora]

    def observed(position: int) -> Observed | None:
        example, extractor = examples.examples[position], extractors[position % len(extractors)]
        case, _ = case_of(example.answer, targets_of(example.answer.question))
        if not case.acts:
            return None
        question = extractor.parsed_question(case.question, case.targets, case.pending)
        relevant = extractor.relevant_acts(question, [act.text for act in case.acts])[0]
        seen = extractor.measure(question, question.targets[0], relevant.text)
        return Observed(examples.name, example, seen) if seen.answer.words else None

    found: list[Observed | None] = []
    for start in range(0, len(examples.examples), _ANSWERS_BETWEEN_REPORTS):
        progress(f"Reading {examples.name}", start / len(examples.examples))
        positions = range(start, min(start + _ANSWERS_BETWEEN_REPORTS, len(examples.examples)))
        found += map(observed, positions)
    return [each for each in found if each]
