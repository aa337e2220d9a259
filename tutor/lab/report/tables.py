"""The findings as tables, for a spreadsheet or a statistics package."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic import BaseModel

from tutor.files.tables import Cell, write_table
from tutor.lab.comparison.evaluate import Evaluation
from tutor.lab.comparison.results import Disagreement, Figure, Findings

CsvRow = Mapping[str, Cell]
DECIMALS = 6


def csv_files(evaluation: Evaluation) -> dict[str, bytes]:
    """Return the report's CSV files by name. A table with no rows is left out."""
    findings, scores = evaluation.findings, evaluation.scores
    tables: dict[str, Iterable[CsvRow]] = {
        "agreement": ({**_flat(each), **_figures(each.groups, "r_with_")} for each in findings.results),
        "raters": map(_flat, findings.humans.pairs + findings.humans.between_groups),
        "differences": _differences(findings),
        "thresholds": _thresholds(findings),
        "confusion": _confusion(findings),
        "breakdowns": _breakdowns(findings),
        "sweeps": ({"over": each.over, **_flat(point)} for each in findings.sweeps for point in each.points),
        "disagreements": map(_disagreement, findings.disagreements),
    }
    filled = {name: rows for name, lines in tables.items() if (rows := list(lines))}
    curves = [(curve.matcher, each.threshold, each.r) for curve in findings.curves for each in curve.points]
    return {
        "curves.csv": _csv(("matcher", "threshold", "r"), curves),
        "tables/scores.csv": _csv(scores, zip(*scores.values(), strict=True)),
        **{
            f"tables/{name}.csv": _csv(rows[0], (row.values() for row in rows))
            for name, rows in filled.items()
        },
    }


def _csv(columns: Iterable[str], rows: Iterable[Iterable[Cell]]) -> bytes:
    rounded = ([round(cell, DECIMALS) if isinstance(cell, float) else cell for cell in row] for row in rows)
    return write_table(list(columns), rounded, "csv", bom="if needed")


def _flat(model: BaseModel) -> dict[str, Cell]:
    """Flatten a model into a row: its plain fields, and then three columns for each figure."""
    plain = {name: value for name, value in model if isinstance(value, str | int | float | None)}
    names_first = dict(sorted(plain.items(), key=lambda item: not isinstance(item[1], str)))
    return names_first | _figures({name: value for name, value in model if isinstance(value, Figure)})


def _figures(figures: Mapping[str, Figure], prefix: str = "") -> dict[str, Cell]:
    return {
        f"{prefix}{name}{suffix}": value
        for name, figure in figures.items()
        for suffix, value in (("", figure.value), ("_low", figure.low), ("_high", figure.high))
    }


def _differences(findings: Findings) -> Iterator[CsvRow]:
    bands = {part.value: part.differences for part in findings.breakdowns[0].slices}
    for among, differences in {"all answers": findings.differences, **bands}.items():
        yield from ({"among": among, **_flat(each)} for each in differences)


def _thresholds(findings: Findings) -> Iterator[CsvRow]:
    for curve in findings.curves:
        yield {
            "matcher": curve.matcher,
            "shape": curve.shape,
            "in_sample_peak_r": curve.peak.r if curve.peak else None,
            "in_sample_peak_threshold": curve.peak.threshold if curve.peak else None,
            **dict(zip(("plateau_from", "plateau_to"), curve.plateau or (None, None), strict=True)),
            "dependable_r": curve.dependable_r,
            "recommended_threshold": curve.recommended_threshold,
            "default_threshold": curve.default_threshold,
            "no_threshold_reason": curve.no_threshold_reason,
        }


def _confusion(findings: Findings) -> Iterator[CsvRow]:
    classes = findings.data.classes
    for result in findings.results:
        contender = {"name": result.name, "measure": result.measure}
        for human, counts in zip(classes, result.confusion, strict=True):
            for predicted, count in zip(classes, counts, strict=True):
                yield {**contender, "human": human, "predicted": predicted, "answers": count}


def _breakdowns(findings: Findings) -> Iterator[CsvRow]:
    for breakdown in findings.breakdowns:
        for part in breakdown.slices:
            where = {"by": breakdown.by, **_flat(part)}
            for measure, figures in part.r.items():
                for name, figure in figures.items():
                    yield {**where, "name": name, "measure": measure, **_figures({"r": figure})}


def _disagreement(each: Disagreement) -> CsvRow:
    reasons = (
        f"{reason.status} ({reason.similarity:.2f}): {reason.target}"
        + (f" [lacks {', '.join(reason.missing)}]" if reason.missing else "")
        for reason in each.reasons
    )
    ratings = "; ".join(f"{rater}: {rating}" for rater, rating in each.ratings.items())
    return {**_flat(each), "ratings": ratings, "explanation": "\n".join(reasons)}
