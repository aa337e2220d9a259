"""A database that release 0.3.0 wrote, and the grades that it showed. Never write those files again.

It began as the database of 0.2.0, and has rows in every table. Its dialogues have every kind of idea, and
were judged by `lexical`, `semantic` and a stand-in language model. One job of each kind is queued. The
server's secrets and the report's PNG files were taken out.
"""

import json
from datetime import timedelta

import pytest
from pydantic import TypeAdapter
from sqlalchemy import MetaData, select

from tests.drafted_tides import SPRING, reply
from tests.fixtures.classes import IDEAS
from tests.releases import DATA, copied_release, crawl, gradebooks, named
from tests.stand_in_model import grading
from tutor.assessment.result import Assessment
from tutor.authoring.checking import QuestionReport
from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.proposal import Batch
from tutor.classroom.daily.refreshers import take_refresher_turn
from tutor.classroom.dialogues import take_turn
from tutor.classroom.stakes import Stake
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import Reply, State
from tutor.grading.regrades.changes import apply_regrade
from tutor.grading.sheets.plan import Plan
from tutor.lab.rating.design import Design
from tutor.script.model import Course, Question
from tutor.storage.models.base import Base
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.refreshers import Refresher
from tutor.storage.models.regrades import Regrade
from tutor.storage.models.sheets import SheetAnswer
from tutor.storage.models.users import User

GRADES = json.loads((DATA / "release-0.3.0-grades.json").read_text())
SHEET_GRADES = [2 / 3, 0.1372, 0, 0.3001, 1, 1, 0, 1]
STORED_TYPES = {
    "course_versions.source": Course,
    "drafts.source": Course,
    "set_aside_questions.source": Question,
    "question_checks.result": QuestionReport,
    "draftings.commission": Commission,
    "drafting_replies.batch": Batch,
    "dialogues.state": State,
    "turns.state": State,
    "turns.observation": Observation,
    "turns.reply": Reply,
    "turns.assessment": Assessment,
    "turns.stakes": dict[str, Stake],
    "refreshers.state": State,
    "refresher_turns.reply": Reply,
    "second_opinions.assessment": Assessment,
    "sheets.plan": Plan,
    "rating_samples.design": Design,
}


@pytest.fixture(autouse=True)
def released(database_url, tmp_path, monkeypatch, clock, llm):
    """The clock stands an hour after the last row was written, and any call goes to the stand-in model."""
    clock.moment += timedelta(days=7, hours=1)
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    edits = f"""
        UPDATE settings SET value = '{llm.url}' WHERE key = 'llm_url';
        UPDATE lti_platforms SET token_url = '{llm.url}';
    """
    with copied_release("0.3.0", tmp_path / "released.db", database_url, edits) as source:
        yield source


def lost(stored, loaded, path=""):
    """The paths of the stored values that are missing from what was loaded, or differ there."""
    if isinstance(stored, list) and isinstance(loaded, list):
        stored, loaded = dict(enumerate(stored)), dict(enumerate(loaded))
    if isinstance(stored, dict) and isinstance(loaded, dict):
        return {each for key in stored for each in lost(stored[key], loaded.get(key, ...), f"{path}/{key}")}
    return set() if stored == loaded else {path}


@pytest.mark.both_databases
def test_every_row_and_every_grade_stands(released, installation, session):
    tables = MetaData()
    tables.reflect(released.engine, only=lambda name, _: name != "alembic_version")
    with released.connect() as before, installation.database.connect() as after:
        for table in tables.tables.values():
            rows = select(table).order_by(*table.primary_key)
            stored = before.execute(rows).all()
            assert stored and after.execute(rows).all() == stored, table.name
    assert gradebooks(session) == GRADES
    answers = session.scalars(select(SheetAnswer).order_by(SheetAnswer.id))
    assert [each.grade for each in answers] == SHEET_GRADES


def test_stored_json_loads_with_no_value_lost(session):
    for name, stored_type in STORED_TYPES.items():
        table, column = name.split(".")
        values = list(filter(None, session.scalars(select(Base.metadata.tables[table].c[column]))))
        adapter = TypeAdapter(stored_type)
        assert values, name
        for value in values:
            stored = json.loads(value) if isinstance(value, str) else value
            loaded = adapter.dump_python(adapter.validate_python(stored), mode="json", by_alias=True)
            # What 0.2.0 stored as a state's `subject` is loaded as `previous`.
            assert not lost(stored, loaded) - {"/subject"}, name


@pytest.mark.parametrize(
    ("name", "reaches"),
    [
        ("student-a", ["/summary", "/daily", "/my-data"]),
        (
            "instructor-1",
            ["/gradebook.xlsx", "/sheets/1", "/regrades/3", "/history", "/drafting/1", "/memory"],
        ),
        ("Instructor A", ["/platform"]),
        ("researcher-2", ["/report", "/ratings/1", "/rescored/1", "/datashop"]),
    ],
)
def test_pages_of_each_kind_open(session, client_for, name, reaches):
    statuses = crawl(client_for(named(session, User, name)), most_alike=3)
    assert not {address: status for address, status in statuses.items() if status != 200}
    assert [end for end in reaches if any(address.endswith(end) for address in statuses)] == reaches


def test_an_admin_reads_every_transcript_and_the_sites_settings(session, client_for):
    admin = client_for(named(session, User, "Admin-1"))
    for dialogue in session.scalars(select(Dialogue)):
        assert admin.get(f"/review/dialogues/{dialogue.id}").status_code == 200
    assert "500,000" in admin.get("/admin/language-model").text
    assert "platform.example" in admin.get("/admin/platforms").text


def test_a_prompt_an_offer_a_list_and_a_refresher_go_on(installation, session):
    def go_on(dialogue_id, text):
        dialogue = session.get_one(Dialogue, dialogue_id)
        take_turn(installation, session, dialogue, dialogue.turn_count + 1, text)
        assert dialogue.done
        return dialogue

    assert go_on(16, "running").outcomes == {"speed": "unaided", "volatile": "unaided", "holds": "prompt"}
    assert go_on(20, "yes").grade == pytest.approx(1 / 3)
    assert go_on(26, "lysosomes").grade == pytest.approx((1 + 0.75 + 0.75) / 3)
    refresher = session.get_one(Refresher, 2)
    take_refresher_turn(installation, session, refresher, 2, f"{IDEAS['holds']} {IDEAS['volatile']}")
    assert refresher.outcomes == dict.fromkeys(IDEAS, "unaided")


def test_the_waiting_regrade_can_be_applied(session):
    assert session.get_one(Dialogue, 19).grade == 0
    apply_regrade(session, named(session, User, "instructor-1"), session.get_one(Regrade, 3))
    session.commit()
    assert session.get_one(Dialogue, 19).grade == pytest.approx(1 / 3)


def test_the_queued_jobs_run_and_change_no_grade(session, llm, run_jobs):
    llm.will(grading("said"), reply(SPRING))
    jobs = run_jobs()
    assert len({job.kind for job in jobs}) == 12
    assert {(job.status, job.error) for job in jobs} == {("done", "")}
    assert gradebooks(session) == GRADES
