"""Running a study at the terminal, for `evaluate` and `rerun`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli._progress import terminal_progress

if TYPE_CHECKING:
    from tutor.lab.comparison.record import StudyRecord
    from tutor.lab.comparison.study import Study


def run_study(study: "Study", out: Path, same_data_as: "StudyRecord | None" = None) -> "StudyRecord":
    from tutor.lab.comparison.evaluate import evaluate
    from tutor.lab.report.wording import suggestion, summary
    from tutor.lab.report.writer import check_folder, write_report

    check_folder(out)
    with terminal_progress() as progress:
        evaluation = evaluate(study, progress, same_data_as=same_data_as, cache=not same_data_as)
        progress("Writing the report", 0)
        report = write_report(evaluation, out)
    findings = evaluation.findings
    notes = [f"Note: {note}" for note in findings.notes] + ([str(findings.usage)] if findings.usage else [])
    sections = summary(findings), list(map(suggestion, findings.curves)), notes, [f"The report is {report}"]
    click.echo("\n\n".join("\n".join(lines) for lines in sections if lines), err=True)
    return evaluation.record
