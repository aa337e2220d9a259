"""A student's work may be moved at any moment of their own turn."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.fixtures.classes import IDEAS
from tutor.accounts.access import taught_student
from tutor.classroom import dialogues
from tutor.classroom.classes.members import merge_students
from tutor.classroom.classes.sections import move_to_section
from tutor.storage.models.dialogues import Turn


@pytest.mark.both_databases
@pytest.mark.parametrize("action", ["merge", "move"])
def test_a_first_turn_that_is_being_stored_moves_with_the_rest(
    room, installation, session, monkeypatch, action
):
    section, student = room.next_term(), room.join("Student A")
    room.assign(), section.assign()
    kept, kept_in = (room.join("Student B"), room) if action == "merge" else (section.enrol(student), section)
    kept_in.answer(kept, IDEAS["holds"])
    opened = room.answer(student)

    def move():
        with installation.database.writing() as own:
            place, other = (taught_student(own, room.teacher, room.id, each.id) for each in (student, kept))
            if action == "merge":
                merge_students(own, room.teacher, place, other)
            else:
                move_to_section(own, room.teacher, place, section.id)

    moves, settle = [], dialogues.settle

    def interrupted(*arguments):
        moves.append(pool.submit(move))
        wait(moves, timeout=0.5)  # Once the turn writes, the move must wait for it.
        settle(*arguments)

    monkeypatch.setattr(dialogues, "settle", interrupted)
    with ThreadPoolExecutor(1) as pool:
        dialogues.take_turn(installation, session, opened, 1, IDEAS["speed"])
    moves[0].result()

    session.expire_all()
    turns = session.query(Turn).filter_by(number=1).order_by(Turn.id)
    assert [(each.text, each.dialogue.user_id, each.dialogue.class_id) for each in turns] == [
        (IDEAS[idea], kept.id, kept_in.id) for idea in ("holds", "speed")
    ]
