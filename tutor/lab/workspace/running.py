"""Run a stored comparison in a scratch folder, as `tutor evaluate` would, and store what it writes."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import update

from tutor.accounts.consent import drop_outdated_reports
from tutor.classroom.installation import Installation
from tutor.classroom.language_model.clients import installed_client
from tutor.errors import TutorError
from tutor.lab.comparison.evaluate import evaluate
from tutor.lab.report.wording import summary
from tutor.lab.report.writer import write_report
from tutor.lab.workspace.comparisons import FORMAT, study_of
from tutor.lab.workspace.files import add_files, files_of
from tutor.llm.client import calls_through
from tutor.progress import Progress
from tutor.storage.models.base import Json
from tutor.storage.models.lab import Comparison


def run_comparison(installation: Installation, comparison_id: int, job_id: int, progress: Progress) -> None:
    with installation.database.reading() as session:
        comparison = session.get(Comparison, comparison_id)
        if not comparison or comparison.outcome or not (inputs := files_of(session, comparison)):
            return
    client = installed_client(installation.database)
    with TemporaryDirectory(prefix="tutor-comparison-") as scratch, calls_through(client):
        try:
            outcome, report = _run(Path(scratch), comparison.settings["study"], inputs, progress)
        except TutorError as error:
            folders = re.escape(scratch) + r"[/\\]data[/\\]\w+[/\\](\d+[/\\])?"
            raise TutorError(re.sub(folders, "", str(error))) from error
    with installation.database.writing() as session:
        ours = update(Comparison).filter_by(id=comparison_id, job_id=job_id)
        still_wanted = ours.where(Comparison.outcome.is_(None))
        if session.scalar(still_wanted.values(outcome=outcome).returning(Comparison.id)):
            add_files(session, comparison_id, report)
            drop_outdated_reports(session)  # A student may have withdrawn meanwhile.


def _run(
    folder: Path, settings: Json, inputs: dict[str, bytes], progress: Progress
) -> tuple[Json, dict[str, bytes]]:
    for path, data in inputs.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    # A cached space would keep the uploads' text after their owner has deleted them.
    evaluation = evaluate(study_of(settings, folder, list(inputs)), progress, cache=False)
    progress("Writing the report", 0)
    write_report(evaluation, folder)
    progress("Writing the report", 1)
    written = {each.relative_to(folder).as_posix(): each for each in folder.rglob("*") if each.is_file()}
    findings = evaluation.findings
    outcome = {"format": FORMAT, "summary": summary(findings), "notes": findings.notes}
    return outcome, {path: file.read_bytes() for path, file in written.items() if path not in inputs}
