"""Write an evaluation as a folder: the report, its figures and tables, and the record that reruns it."""

import base64
import json
import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tutor.errors import TutorError
from tutor.files.output import write_whole
from tutor.lab.comparison import curves
from tutor.lab.comparison.evaluate import Evaluation
from tutor.lab.comparison.rated_answers import FOLDS, PARTITIONS
from tutor.lab.comparison.record import RECORD_FILE
from tutor.lab.comparison.results import METRICS_FILE
from tutor.lab.comparison.study import USUAL_SWEEPS
from tutor.lab.report import wording
from tutor.lab.report.canvas import Chart
from tutor.lab.report.charts import MIN_CHARTED, draw_charts
from tutor.lab.report.tables import csv_files

REPORT_FILE = "report.html"
OPTIONAL_FILES = (
    *(f"tables/{name}.csv" for name in ("raters", "differences", "thresholds", "sweeps", "disagreements")),
    *(
        f"figures/{name}.{kind}"
        for name in ("curves", "length", *(f"sweep-{over}" for over in USUAL_SWEEPS))
        for kind in ("svg", "png")
    ),
)
"""An earlier report in the same folder may have left these, and they must not pass for new ones."""


class Footnotes:
    """This numbers the reasons why figures of a table are undefined."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def number(self, reason: str) -> int:
        return self._numbers.setdefault(reason, len(self._numbers) + 1)

    def take(self) -> list[str]:
        reasons, self._numbers = list(self._numbers), {}
        return reasons


def check_folder(folder: Path) -> None:
    """Find out before a long run that its report could not be written."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise TutorError(f"{folder}: the report cannot be written here. Choose another folder.")


def write_report(evaluation: Evaluation, folder: Path | str) -> Path:
    """Write an evaluation's report, figures, tables and record into a folder.

    Returns:
        The path of report.html, which can be read without the other files.

    Example:
        >>> from tutor.lab.comparison.evaluate import evaluate
        >>> from tutor.lab.comparison.study import Study
        >>> from tutor.lab.example import example_files
        >>> questions, answers = example_files()["questions.yaml"], example_files()["answers.csv"]
        >>> study = Study(questions=questions, answers=answers, matchers=["keyword"])
        >>> report = write_report(evaluate(study), "report")
        >>> sorted(each.name for each in report.parent.iterdir())
        ['curves.csv', 'figures', 'metrics.json', 'record.json', 'report.html', 'tables']
    """
    folder, study = Path(folder), evaluation.record.study
    charts = draw_charts(evaluation.findings.without_untested())
    metrics = {"summary": wording.summary(evaluation.findings), **evaluation.findings.model_dump(mode="json")}
    contents = {
        **csv_files(evaluation),
        **{f"figures/{name}.svg": chart.svg for name, chart in charts.items()},
        **{f"figures/{name}.png": chart.png for name, chart in charts.items()},
        METRICS_FILE: json.dumps(metrics, indent=1, allow_nan=False).encode(),
        RECORD_FILE: evaluation.record.to_json(folder).encode(),
        REPORT_FILE: _page(evaluation, charts).encode(errors="replace"),
    }
    stale = set(OPTIONAL_FILES) - contents.keys() if (folder / RECORD_FILE).exists() else set()
    for path in (folder / name for name in (*contents, *stale)):
        if path.resolve() in (study.questions.resolve(), study.answers.resolve()):
            raise TutorError(f"{path}: the report would overwrite this input. Choose another folder.")
    write_whole({folder / name: data for name, data in contents.items()})
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    return folder / REPORT_FILE


def _page(evaluation: Evaluation, charts: Mapping[str, Chart]) -> str:
    templates = Environment(
        loader=FileSystemLoader(str(files("tutor.templates") / "report")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"decimal": wording.decimal, "counted": wording.counted, "listed": wording.listed}
    templates.globals |= {
        "footnotes": Footnotes(),
        "words": wording,
        "summary": wording.summary(evaluation.findings),
        "folds": FOLDS,
        "partitions": PARTITIONS,
        "min_charted": MIN_CHARTED,
        "plateau": {"drop": curves.PLATEAU_DROP, "width": curves.PLATEAU_WIDTH},
        # As images, the figures can hold no script and their ids cannot clash.
        "images": {
            name: f"data:image/svg+xml;base64,{base64.b64encode(chart.svg).decode()}"
            for name, chart in charts.items()
        },
    }
    findings, record = evaluation.findings.without_untested(), evaluation.record
    page = templates.get_template("report.html")
    return page.render(findings=findings, data=findings.data, record=record, study=record.study)
