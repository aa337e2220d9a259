"""Editing and publishing a draft, alone and side by side."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tutor.authoring import outline
from tutor.authoring.differences import changes
from tutor.authoring.drafts import Conflict, clashes, draft_of, editing
from tutor.authoring.history import restore_version
from tutor.authoring.identity import fingerprint, fresh_id
from tutor.authoring.publishing import DraftStatus, publish_draft
from tutor.authoring.questions import save_question
from tutor.authoring.suggestions import add_misconception, add_wording
from tutor.classroom.courses import publish
from tutor.classroom.dialogues import take_turn
from tutor.dialogue.wording import as_markdown
from tutor.errors import TutorError
from tutor.script.model import Question, Settings
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafts import SetAsideQuestion
from tutor.web.markup import markdown


@pytest.fixture
def publish_all(session, course, author):
    def run():
        publish_draft(session, course, author, DraftStatus.of(session, course).fingerprint())
        session.commit()
        return course.published.script

    return run


def texts(script):
    return {question.id: question.text for question in script.questions}


def set_aside(session):
    return [Question.model_validate_json(row.source).text for row in session.query(SetAsideQuestion)]


def loaded_from_outside(session, course, **new_texts):
    script = course.published.script
    questions = [
        each.model_copy(update={"text": new_texts.get(each.id, each.text)}) for each in script.questions
    ]
    added = script.questions[1].model_copy(update={"id": "outside", "text": "From outside?"})
    topic = script.topics[0].model_copy(update={"questions": (*questions, added)})
    publish(session, course, script.model_copy(update={"topics": (topic,), "title": "Retitled"}))


@pytest.mark.both_databases
def test_people_on_different_questions_never_collide(installation, session, course):
    def write(number):
        with installation.database.writing() as own:
            save_question(own, own.get(StoredCourse, course.id), Question(id=f"q{number}", text="Why?"), [""])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(12)))
    assert texts(draft_of(session, course)).keys() == {"why-ram", "byte", *(f"q{n}" for n in range(12))}


@pytest.mark.both_databases
def test_a_second_text_of_one_question_replaces_only_what_its_author_has_seen(session, course, reword):
    opened = draft_of(session, course).question("byte")
    mine = opened.model_copy(update={"text": "Mine?"})
    second = reword("byte", text="Second?")
    third = reword("byte", text="Third?")
    for seen in ([], [fingerprint(second)]):
        with pytest.raises(Conflict):
            save_question(session, course, mine, [fingerprint(opened), *seen])
    save_question(session, course, mine, [fingerprint(opened), fingerprint(third)])
    assert (texts(draft_of(session, course))["byte"], set_aside(session)) == ("Mine?", ["Third?"])


def test_saving_an_untouched_form_keeps_a_colleagues_change(session, course, reword):
    opened = draft_of(session, course).question("byte")
    reword("byte", text="Theirs?")
    assert save_question(session, course, opened, [fingerprint(opened)]).text == "Theirs?"


def test_a_version_loaded_under_a_draft_is_merged_into_it(session, course, reword, publish_all):
    reword("why-ram", text="Mine?")
    with editing(session, course) as edit:
        edit.change(settings=Settings(matcher="keyword", threshold=0.3))
    loaded_from_outside(session, course, byte="Theirs?")
    assert clashes(session, course) == []
    published = publish_all()
    assert texts(published) == {"why-ram": "Mine?", "byte": "Theirs?", "outside": "From outside?"}
    assert (published.title, published.settings.threshold) == ("Retitled", 0.3)


def test_where_both_changed_a_question_the_draft_keeps_its_text_and_says_so(session, course, reword):
    mine = reword("byte", text="Mine?")
    outline.arrange_question(session, course, "remove", "why-ram")
    loaded_from_outside(session, course, byte="Theirs?")
    assert texts(draft_of(session, course)) == {"byte": "Mine?", "outside": "From outside?"}
    assert clashes(session, course) == [mine]


def test_an_unfinished_question_waits_while_the_rest_is_published(session, course, reword, publish_all):
    earlier = course.published.script.question("byte")
    reword("byte", expectations=())
    reword("why-ram", text="Why RAM?")
    save_question(session, course, Question(id="essay", text="Discuss."), [""])
    assert texts(publish_all()) == {"why-ram": "Why RAM?", "byte": earlier.text}
    assert course.published.script.question("byte") == earlier
    status = DraftStatus.of(session, course)
    assert (status.changes, list(status.unfinished)) == ([], ["byte", "essay"])


def test_only_what_was_reviewed_is_published_and_only_once(session, course, author, reword):
    reword("byte", text="Reviewed?")
    reviewed = DraftStatus.of(session, course).fingerprint()
    for _ in range(2):
        publish_draft(session, course, author, reviewed)
    reword("byte", text="Half writ")
    with pytest.raises(Conflict):
        publish_draft(session, course, author, reviewed)
    assert course.version_number == 2


def test_a_course_with_no_finished_question_cannot_be_published(session, course, publish_all):
    outline.arrange_topic(session, course, "remove", "hardware")
    with pytest.raises(TutorError, match="No question is finished"):
        publish_all()


def test_removing_a_question_keeps_past_work(installation, session, course, converse, make_user, publish_all):
    dialogue = converse(make_user(), "RAM is faster than a disk.")
    outline.arrange_question(session, course, "remove", "why-ram")
    assert list(texts(publish_all())) == ["byte"]
    take_turn(installation, session, dialogue, 2, "RAM holds the programs that are running.")
    assert {"speed", "holds"} <= dialogue.outcomes.keys()


def test_a_new_part_never_takes_an_old_id(session, course):
    assert fresh_id("Why RAM?", "question") != fresh_id("Why RAM?", "question")
    outline.arrange_topic(session, course, "copy", "hardware")
    outline.arrange_question(session, course, "copy", "byte")
    assert len(texts(draft_of(session, course))) == 5


def test_a_question_moves_across_topics(session, course):
    outline.add_topic(session, course, "Second")
    for _ in range(3):
        outline.arrange_question(session, course, "down", "why-ram")
    held = [[each.id for each in topic.questions] for topic in draft_of(session, course).topics]
    assert held == [["byte"], ["why-ram"]]


def test_restoring_keeps_unpublished_text_and_does_not_reopen_the_course(session, course, reword):
    first = course.published.script
    publish(session, course, first.model_copy(update={"open": False, "glossary": {}}))
    reword("byte", text="Unpublished?")
    restore_version(session, course, 1)
    assert draft_of(session, course) == first.model_copy(update={"open": False})
    assert set_aside(session) == ["Unpublished?"]


def test_differences_name_the_words_and_the_order(session, course, reword):
    holds, volatile, speed = course.published.script.question("why-ram").expectations
    quicker = speed.model_copy(update={"answers": ("RAM is quicker than a disk.",)})
    reword("why-ram", expectations=(quicker, holds, volatile))
    [change] = changes(course.published.script, draft_of(session, course))
    lines = dict(change.lines())
    assert list(lines) == ["Idea 1", "Order"]
    assert [run for run in lines["Idea 1"] if run[0] != "same"] == [
        ("removed", "faster"),
        ("added", "quicker"),
    ]


def test_a_students_answer_can_be_published_without_the_rest_of_the_draft(session, course, author, reword):
    reword("why-ram", text="Half writ")
    assert add_wording(session, course, "why-ram", "speed", "RAM is  quick", author)
    assert not add_wording(session, course, "why-ram", "speed", "ram is quick", author)
    assert add_misconception(session, course, "why-ram", "RAM is a sheep", "Not here.", author)
    live, draft = (
        script.question("why-ram") for script in (course.published.script, draft_of(session, course))
    )
    assert live.expectation("speed").answers[-1] == "RAM is quick"
    assert live.misconceptions[-1].correction == "Not here."
    assert live.text != draft.text and live.model_copy(update={"text": "Half writ"}) == draft


def test_a_students_answer_stays_plain_text_in_the_draft(session, course):
    add_wording(session, course, "byte", "size", "`x` $1$ [here](https://example.com)")
    wording = draft_of(session, course).question("byte").expectation("size").answers[-1]
    assert "href" not in markdown(as_markdown(wording))
    assert course.version_number == 1
