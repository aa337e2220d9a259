"""The result of a comparison in plain words, and how its numbers are written."""

from collections.abc import Iterator, Sequence

from tutor.lab.comparison.results import SIGNIFICANCE_LEVEL, ContenderResult, Curve, Figure, Findings, Measure
from tutor.lab.comparison.study import LENGTH_BASELINE, MAJORITY_BASELINE

SWEEP_TITLES = {
    "dimensions": "Dimensions",
    "corpus": "Corpus size",
    "weighting": "Weighting",
    "stemming": "Stemming",
    "marks": "Marks for each question",
}
MEASURE_TITLES = {"score": "Score", "compatibility": "Compatibility", "verdict": "Verdict"}


def decimal(value: float | None, digits: int = 2) -> str:
    """Write a number that cannot pass 1 as psychology journals do: .47, −.05."""
    if value is None:
        return "undefined"
    text = f"{abs(value):.{digits}f}".removeprefix("0")
    return f"−{text}" if round(value, digits) < 0 else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def ranked(findings: Findings, measure: Measure) -> list[ContenderResult]:
    """Return the matchers and outside columns that have an r on this measure, the best first."""
    return [
        each
        for each in findings.results
        if each.measure == measure and each.kind != "baseline" and each.pearson.value is not None
    ]


def summary(findings: Findings) -> list[str]:
    """Return the result in a few paragraphs. The first is the main finding, and the others qualify it."""
    return [*_agreement(findings.without_untested()), *_answers_left_out(findings)]


def _agreement(findings: Findings) -> list[str]:
    rivals = ranked(findings, "score")
    if not rivals:
        reasons = [each.pearson.reason for each in findings.results if each.kind != "baseline"]
        return [f"Agreement with the raters is undefined: {reason}." for reason in reasons[:1]]
    best = _leader(rivals, findings)
    whom = "the raters’ mean" if len(findings.data.raters) > 1 else "the ratings"
    who = f"{best.name} {'matcher' if best.kind == 'matcher' else 'column'}"
    opening = f"The {who} agrees best with {whom}," if len(rivals) > 1 else f"The {who} agrees with {whom}"
    if best.pearson.rank <= 0 or best.pearson.includes_zero:
        rises = "rises" if best.pearson.rank <= 0 else "clearly rises"
        nearest = f"The best is the {who}, at" if len(rivals) > 1 else f"The {who} gets"
        return [f"No score {rises} with {whom}. {nearest} r = {_with_interval(best.pearson)}."]
    lead = f"{opening} at r = {_with_interval(best.pearson)}."
    rest = [*_against_rivals(best, findings), *_other_measures(findings)]
    if len(findings.data.raters) == 1:
        return [lead, *rest, "With one rater, these data cannot show how well a second person would agree."]
    return [lead, _against_raters(best, findings), *rest]


def _leader(rivals: Sequence[ContenderResult], findings: Findings) -> ContenderResult:
    """Return the best of these ranked results.

    A contender that scored only some answers may owe its r to easier ones, so it leads only if no rival does
    better on the answers that both scored.
    """
    names, measure = {each.name for each in rivals}, rivals[0].measure
    pairs = (each for each in findings.differences if each.measure == measure and each.first in names)
    beaten = {each.second for each in pairs if each.difference.rank > 0}
    return next((each for each in rivals if each.name not in beaten), rivals[0])


def _answers_left_out(findings: Findings) -> Iterator[str]:
    for name in findings.untested:
        yield f"The {name} matcher has no figures here, because it was trained on all of these questions."
    rivals = ranked(findings, "score")
    for each in rivals:
        if len(rivals) > 1 and each.answers < findings.data.answers:
            yield (
                f"The figures of {each.name} rest on {each.answers:,} of the {findings.data.answers:,} "
                "answers, so compare it with the others by the paired differences, and not by its r."
            )


def suggestion(curve: Curve) -> str:
    """Say in a sentence which threshold is suggested for a matcher, or why none is."""
    if curve.recommended_threshold is None:
        return f"No threshold is suggested for {curve.matcher}, because {curve.no_threshold_reason}."
    return (
        f"The suggested threshold for {curve.matcher} is {decimal(curve.recommended_threshold)}, "
        f"and its default is {decimal(curve.default_threshold)}."
    )


def _with_interval(figure: Figure) -> str:
    if figure.low is None:
        return decimal(figure.value)
    return f"{decimal(figure.value)} (95% interval {decimal(figure.low)} to {decimal(figure.high)})"


def _against_raters(best: ContenderResult, findings: Findings) -> str:
    humans, gap = findings.humans.one_rater, best.gap_to_rater
    if gap.value is None or best.one_rater.value is None:
        return f"It cannot be set beside a second rater: {humans.reason or gap.reason}."
    figures = (
        f"One rater agrees with another at r = {decimal(best.one_rater.value - gap.value)}, "
        f"and {best.name} agrees with one rater at r = {decimal(best.one_rater.value)}."
    )
    if gap.low is None or gap.high is None:
        return figures
    if gap.high < 0:
        return f"It is not as good as a second rater. {figures}"
    if gap.low > 0:
        return f"It agrees with a rater better than another rater does. {figures}"
    return f"These data cannot tell it from a second rater, which is no proof that it is as good. {figures}"


def _against_rivals(best: ContenderResult, findings: Findings) -> Iterator[str]:
    tests = {
        each.second: each.p_holm
        for each in findings.differences
        if (each.measure, each.first) == ("score", best.name) and each.p_holm is not None
    }
    names = [each.name for each in ranked(findings, "score") if each.name in tests]
    clear = [name for name in names if tests[name] < SIGNIFICANCE_LEVEL]
    close = [name for name in names if name not in clear]
    parts = [f"It is clearly ahead of {listed(clear)}."] * bool(clear)
    parts += [f"Its lead over {listed(close)} could be chance."] * bool(close)
    parts += _against_length(best, findings)
    if parts:
        yield " ".join(parts)


def _against_length(best: ContenderResult, findings: Findings) -> Iterator[str]:
    """Set the best score beside the answers' length, on the answers that it scored."""
    pair = {best.name, LENGTH_BASELINE}
    test = next(each for each in findings.differences if {each.first, each.second} == pair)
    if test.difference.value is None:
        return
    lead = test.difference.value if test.first == best.name else -test.difference.value
    r, warning = best.pearson.rank - lead, ""
    if lead <= 0:
        warning = ", which is no worse"
    elif test.p_holm is not None and test.p_holm >= SIGNIFICANCE_LEVEL:
        warning = ", and the gap to that could be chance"
    yield f"Merely counting an answer’s words gives r = {decimal(r)}{warning}."
    if warning and r > 0:
        yield from _at_one_length(best, findings)


def _at_one_length(best: ContenderResult, findings: Findings) -> Iterator[str]:
    """Give r among answers of like length, in case the agreement only tells short answers from long."""
    band = max(findings.breakdowns[0].slices, key=lambda each: each.answers)
    r = band.r["score"][best.name].value
    if r is not None and band.answers < findings.data.answers:
        yield f"Among the {band.answers:,} answers of {band.value}, {best.name} gets r = {decimal(r)}."


def _other_measures(findings: Findings) -> Iterator[str]:
    if verdicts := ranked(findings, "verdict"):
        best = max(verdicts, key=lambda each: each.f1_weighted.rank)
        majority, guessing = findings.result(MAJORITY_BASELINE), ""
        if majority.f1_weighted.value is not None and majority.answers == best.answers:
            guessing = (
                f" Always giving the commonest label gets an F1 of {decimal(majority.f1_weighted.value)}."
            )
        yield (
            f"The verdicts of {best.name} match the rating for {best.exact_label:.0%} of the answers, "
            f"with a weighted F1 of {decimal(best.f1_weighted.value)}.{guessing}"
        )
    if compatible := ranked(findings, "compatibility"):
        best = _leader(compatible, findings)
        yield (
            f"By Compatibility, the share of an answer’s assertions that match, {best.name} "
            f"{'leads with' if len(compatible) > 1 else 'gets'} r = {_with_interval(best.pearson)}."
        )
