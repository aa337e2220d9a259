"""Arrange a draft's topics and questions."""

from sqlalchemy.orm import Session

from tutor.authoring.drafts import Edit, editing, find_question, with_questions
from tutor.authoring.identity import fresh_id
from tutor.authoring.management import title_from
from tutor.authoring.merging import topic_ids
from tutor.authoring.parts import move
from tutor.errors import NotFound, TutorError
from tutor.script.model import Question, Topic
from tutor.storage.models.courses import StoredCourse

MAX_TOPICS = 500


def add_topic(session: Session, course: StoredCourse, title: str) -> str:
    topic = Topic(id=fresh_id(title, "topic"), title=title_from(title, "topic"))
    with editing(session, course) as edit:
        set_topics(edit, [*edit.script.topics, topic])
    return topic.id


def rename_topic(session: Session, course: StoredCourse, topic_id: str, title: str) -> None:
    with editing(session, course) as edit:
        topics, place = _topics(edit, topic_id)
        topics[place] = topics[place].model_copy(update={"title": title_from(title, "topic")})
        edit.change(topics=tuple(topics))


def arrange_topic(session: Session, course: StoredCourse, verb: str, topic_id: str) -> None:
    """Copy or remove a topic with its questions, or move it up or down."""
    with editing(session, course) as edit:
        topics, place = _topics(edit, topic_id)
        topic = topics[place]
        if verb == "remove":
            edit.set_aside(topics.pop(place).questions, "Removed with its topic")
        elif verb == "copy":
            copy = topic.model_copy(update={"id": fresh_id(topic.title, "topic")})
            topics.insert(place + 1, with_questions(copy, map(_copy_of, topic.questions)))
        else:
            move(topics, place, verb)
        set_topics(edit, topics)


def arrange_question(session: Session, course: StoredCourse, verb: str, question_id: str) -> None:
    """Copy or remove a question, or move it up or down, which may take it to the next topic."""
    with editing(session, course) as edit:
        question = find_question(edit.script, question_id)
        topics, home = _topics(edit, topic_ids(edit.script)[question_id])
        lists = [list(topic.questions) for topic in topics]
        place = lists[home].index(question)
        if verb == "remove":
            edit.set_aside([lists[home].pop(place)], "Removed")
        elif verb == "copy":
            lists[home].insert(place + 1, _copy_of(question))
        elif verb == "up" and place == 0 and home > 0:
            lists[home - 1].append(lists[home].pop(place))
        elif verb == "down" and place == len(lists[home]) - 1 and home < len(lists) - 1:
            lists[home + 1].insert(0, lists[home].pop(place))
        else:
            move(lists[home], place, verb)
        edit.change(topics=tuple(map(with_questions, topics, lists)))


def _copy_of(question: Question) -> Question:
    return question.model_copy(update={"id": fresh_id(question.text, "question")})


def _topics(edit: Edit, topic_id: str) -> tuple[list[Topic], int]:
    ids = [topic.id for topic in edit.script.topics]
    if topic_id not in ids:
        raise NotFound("topic")
    return list(edit.script.topics), ids.index(topic_id)


def set_topics(edit: Edit, topics: list[Topic]) -> None:
    if len(topics) > max(MAX_TOPICS, len(edit.script.topics)):
        raise TutorError(f"A course can hold {MAX_TOPICS} topics.")
    edit.change(topics=tuple(topics))
