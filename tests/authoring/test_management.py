"""Copying, ordering and deleting whole courses."""

import pytest

from tutor.accounts.access import managed_courses
from tutor.accounts.learners import learner_account
from tutor.authoring import management
from tutor.authoring.drafts import draft_of
from tutor.authoring.images import find_image
from tutor.authoring.reading import readings
from tutor.authoring.trying import keep_answer, kept_answers
from tutor.classroom.courses import copy_course, put_reading
from tutor.errors import NotFound, TutorError
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.drafts import Image
from tutor.storage.models.sheets import Sheet

pytestmark = pytest.mark.both_databases


def test_a_copy_for_a_class_is_published_and_closed_without_hidden_reading(session, course, make_user):
    put_reading(session, course, "key.txt", ["The answers."], visible=False)
    copy = copy_course(session, course, make_user("instructor"))
    assert (copy.slug, copy.open, copy.space_id) == ("memory-basics-2", False, course.space_id)
    assert copy.published.script.topics == course.published.script.topics
    assert [each.name for each in readings(session, copy)] == ["memory-notes.txt"]


def test_only_a_courses_staff_copy_its_draft(session, course, author, make_user, reword):
    keep_answer(session, course, reword("byte", text="Unpublished?"), "8 bits", ["size"])
    other = make_user("instructor")
    own, theirs = (management.duplicate_course(session, each, course.slug) for each in (author, other))
    assert draft_of(session, own).question("byte").text == "Unpublished?"
    assert draft_of(session, theirs).topics == course.published.script.topics
    assert [len(kept_answers(session, each, "byte")) for each in (own, theirs)] == [1, 0]
    with pytest.raises(NotFound):
        management.duplicate_course(session, other, own.slug)


def test_courses_are_ordered_and_never_take_the_bundled_slug(session, author):
    new = management.create_course(session, author, "Computer literacy")
    for _ in range(2):
        management.move_course(session, author, new, "up")
    listed = session.scalars(managed_courses(author).order_by(COURSE_ORDER))
    assert [each.slug for each in listed] == ["computer-literacy-2", "memory-basics"]


def test_a_course_with_students_work_is_archived_not_deleted(session, course, converse, make_user):
    converse(make_user(), "RAM is faster than a disk.")
    with pytest.raises(TutorError, match="work of 1 student"):
        management.delete_course(session, course)
    management.archive_course(course, archived=True)
    assert not course.open
    management.archive_course(course, archived=False)
    assert course.open


def test_a_course_with_the_work_of_an_embedders_learner_is_not_deleted(session, course, converse, author):
    converse(learner_account(session, author, "learner-1"), "RAM is faster than a disk.")
    with pytest.raises(TutorError, match="the work of 1 student"):
        management.delete_course(session, course)


def test_a_course_with_a_graded_sheet_is_not_deleted(session, course, author):
    session.add(Sheet(owner_id=author.id, name="quiz.csv", columns=[], plan={}, course_id=course.id))
    with pytest.raises(TutorError, match="Answer sheets"):
        management.delete_course(session, course)


def test_a_copy_keeps_its_images_when_the_original_is_deleted(session, course, author):
    session.add(Image(token="picture", course_id=course.id, media_type="image/png", data=b"pixels"))
    copy = management.duplicate_course(session, author, course.slug)
    management.delete_course(session, course)
    assert find_image(session, "picture").course_id == copy.id


def test_deleting_takes_the_draft_and_guests_dialogues_along(session, course, converse, make_user, reword):
    converse(make_user("guest"), "RAM is faster than a disk.")
    reword("byte", text="Draft?")
    management.delete_course(session, course)
    assert (session.query(StoredCourse).count(), session.query(Dialogue).count()) == (0, 0)
