"""Run the examples through the very code that judges students' answers, up to the weights."""

from dataclasses import dataclass

from tutor.assessment.assess import case_of, targets_of
from tutor.files.corpus import bundled_corpus, read_corpus
from tutor.lab.refit.examples import Example, ExampleSet
from tutor.lsa.build import build_space
from tutor.matchers.lexical.extraction import FeatureExtractor, Measurement
from tutor.progress import Progress

_ANSWERS_BETWEEN_REPORTS = 200


@dataclass(frozen=True)
class MeasuredExample:
    set_name: str
    example: Example
    measurement: Measurement


def measure(examples: ExampleSet, progress: Progress) -> list[MeasuredExample]:
    """Measure each answer's features. Half are read without the subject's corpus, as some courses are."""
    corpora = [bundled_corpus(), *([read_corpus([examples.corpus])] if examples.corpus else [])]
    extractors = [FeatureExtractor(build_space(corpus + examples.documents())) for corpus in corpora]

    def measured(position: int) -> MeasuredExample | None:
        example, extractor = examples.examples[position], extractors[position % len(extractors)]
        case, _ = case_of(example.answer, targets_of(example.answer.question))
        if not case.acts:
            return None
        question = extractor.parsed_question(case.question, case.targets, case.pending)
        relevant = extractor.relevant_acts(question, [act.text for act in case.acts])[0]
        measurement = extractor.measure(question, question.targets[0], relevant.text)
        return MeasuredExample(examples.name, example, measurement) if measurement.answer.words else None

    found: list[MeasuredExample | None] = []
    for start in range(0, len(examples.examples), _ANSWERS_BETWEEN_REPORTS):
        progress(f"Reading {examples.name}", start / len(examples.examples))
        positions = range(start, min(start + _ANSWERS_BETWEEN_REPORTS, len(examples.examples)))
        found += map(measured, positions)
    return [each for each in found if each]
