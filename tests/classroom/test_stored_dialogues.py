from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from tutor.classroom.courses import export_script, load_script, publish
from tutor.classroom.dialogues import OutOfTurn, begin_or_resume, take_turn
from tutor.classroom.installation import open_installation
from tutor.classroom.student.coursework import Coursework
from tutor.errors import InputError, NotFound
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.users import User

pytestmark = pytest.mark.both_databases

HOLDS = "RAM holds the programs that are running."
EVERYTHING = f"{HOLDS} RAM loses its contents when the power is off. RAM is faster than a disk."


def count(session, model):
    return session.scalar(select(func.count()).select_from(model))


def test_a_turn_stores_its_acts_scores_rule_and_versions(converse, make_user, session):
    dialogue = converse(make_user(), HOLDS)
    session.expire_all()
    turn = dialogue.turns[1]
    assert (turn.text, turn.compatibility) == (HOLDS, 1)
    assert turn.rule == turn.reply["rule"] != ""
    assessment = turn.observation["assessment"]
    assert [act["kind"] for act in assessment["acts"]] == ["assertion"]
    assert assessment["expectations"][0]["status"] == "matched"
    assert {"matcher", "space", "weights", "marks"} <= set(turn.versions)
    assert dialogue.grade == pytest.approx(1 / 3), "unfinished work keeps its credit"


def test_a_turn_posted_twice_is_stored_once_but_may_be_said_again(installation, session, converse, make_user):
    dialogue = converse(make_user())
    first = take_turn(installation, session, dialogue, 1, HOLDS)
    assert take_turn(installation, session, dialogue, 1, HOLDS).id == first.id
    assert take_turn(installation, session, dialogue, 2, HOLDS).id != first.id
    assert count(session, Turn) == 3


@pytest.mark.parametrize("number", [0, 1, 3])
def test_other_words_for_another_turn_are_refused(installation, session, converse, make_user, number):
    dialogue = converse(make_user(), HOLDS)
    with pytest.raises(OutOfTurn):
        take_turn(installation, session, dialogue, number, "RAM is faster than a disk.")
    assert count(session, Turn) == 2


def test_racing_requests_make_one_dialogue_and_one_turn(installation, session, course, make_user):
    user_id = make_user().id
    version_id = course.published.id

    def race(_):
        with installation.database.writing() as own:
            dialogue = begin_or_resume(
                installation, own, own.get(User, user_id), own.get(CourseVersion, version_id), "why-ram"
            )
            return take_turn(installation, own, dialogue, 1, HOLDS).id

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(race, range(6)))) == 1
    assert (count(session, Dialogue), count(session, Turn)) == (1, 2)


def test_a_restart_keeps_the_transcript_and_the_pending_hint(converse, make_user):
    before = converse(make_user(), "jkl", "Give me a hint.")
    restarted = open_installation()
    with restarted.database.writing() as session:
        dialogue = begin_or_resume(
            restarted, session, before.user, session.get(CourseVersion, before.version_id), "why-ram"
        )
        assert [turn.text for turn in dialogue.turns] == ["", "jkl", "Give me a hint."]
        turn = take_turn(restarted, session, dialogue, 3, HOLDS)
    restarted.database.engine.dispose()
    assert turn.pending == before.state["pending"]["text"]


def test_a_dialogue_finishes_on_the_version_that_it_began_with(
    installation, session, course, converse, make_user
):
    dialogue = converse(make_user(), "Give me a hint.")
    script = course.published.script
    topic = script.topics[0].model_copy(update={"questions": tuple(script.questions[1:])})
    publish(session, course, script.model_copy(update={"topics": (topic,)}))
    session.commit()
    assert take_turn(installation, session, dialogue, 2, EVERYTHING).reply["done"]
    with pytest.raises(NotFound):
        converse(make_user())


def test_skipping_to_the_summary_and_starting_again_does_not_raise_the_grade(session, converse, make_user):
    user = make_user()
    assert converse(user, "Skip this.", "yes").done
    assert [standing.question.id for standing in Coursework(session, user).worth_retrying] == ["why-ram"]
    again = converse(user, EVERYTHING)
    assert (again.attempt, again.done, again.grade) == (2, True, 0)
    assert Coursework(session, user).worth_retrying == []


def test_each_load_is_a_version_and_export_gives_the_script_back(installation, session, course, tmp_path):
    script = export_script(installation, course.slug).model_copy(update={"reading": ()})
    (tmp_path / "again.yaml").write_text(dump_script(script))
    version = load_script(installation, tmp_path / "again.yaml")
    assert version.number == 2
    assert export_script(installation, course.slug) == script
    assert session.scalar(select(CourseVersion).filter_by(course_id=course.id, number=1)).script.reading


def test_a_bad_script_stores_nothing(installation, session, tmp_path):
    (tmp_path / "bad.yaml").write_text("course: bad\ntopics:\n  - id: t\n    questions:\n      - id: q\n")
    with pytest.raises(InputError, match="line 5"):
        load_script(installation, tmp_path / "bad.yaml")
    assert count(session, StoredCourse) == 0
