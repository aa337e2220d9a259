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
    from tutor.lab.report.wording import summary
    from tutor.lab.report.writer import check_folder, write_report

    check_folder(out)
    with terminal_progress() as progress:
        evaluation = evaluate(study, progress, same_data_as=same_data_as, cache=not same_data_as)
        progress("Writing the report", 0)
        report = write_report(evaluation, out)
    notes = [f"Note: {note}" for note in evaluation.findings.notes]
    notes += [str(usage)] if (usage := evaluation.findings.usage) else []
    click.echo("\n".join([*summary(evaluation.findings), *notes, f"The report is {report}"]), err=True)
    return evaluation.record
