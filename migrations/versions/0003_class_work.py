"""Each dialogue belongs to one class, and an assignment no longer follows edits of its course.

Until this revision a dialogue counted in every class of its student that was assigned the question. It now
goes to the class that it was made in, and each other class keeps a record of what it had earned, without the
words. So no gradebook changes.

It also adds archived classes, grades given by hand, ticked and undone regrades, and forms that were acted on.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Row = sa.Row[*tuple[Any, ...]]

CREDITED_ABOVE = 0.65
"""A mark above this credited an expectation when this revision was written."""


def upgrade() -> None:
    _change_tables()
    _add_tables()
    tables = sa.MetaData()
    tables.reflect(op.get_bind(), only=lambda name, _: not name.startswith("huey"))
    _give_dialogues_to_classes(tables)
    _waive_removed_questions(tables)
    changes = tables.tables["regrade_changes"]
    op.execute(changes.update().values(ticked=changes.c.applied | (changes.c.after > changes.c.before)))
    op.drop_table("past_teaching")


def _belongs_to(name: str, table: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _change_tables() -> None:
    op.add_column("classes", _flag("deleted"))
    op.add_column("classes", _flag("archived"))
    op.add_column("assignments", sa.Column("waived_ids", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("regrades", _flag("corrected_key"))
    op.add_column("regrades", sa.Column("undone_at", sa.DateTime()))
    op.add_column("regrade_changes", _flag("ticked"))
    attempt = ["user_id", "course_id", "question_id", "attempt"]
    with op.batch_alter_table("dialogues") as dialogues:
        dialogues.add_column(sa.Column("class_id", sa.Integer()))
        dialogues.create_foreign_key("fk_dialogues_class_id", "classes", ["class_id"], ["id"])
        dialogues.drop_constraint("uq_dialogues_user_id_course_id_question_id_attempt", type_="unique")
        dialogues.create_unique_constraint("uq_dialogues_class_attempt", [*attempt, "class_id"])
    op.create_index("ix_dialogues_class_id", "dialogues", ["class_id"])
    outside = sa.text("class_id IS NULL")
    op.create_index(
        "ix_dialogues_own_attempt",
        "dialogues",
        attempt,
        unique=True,
        sqlite_where=outside,
        postgresql_where=outside,
    )
    op.add_column("turns", _flag("moot"))
    op.drop_index("ix_turns_queue", "turns")
    op.create_index("ix_turns_queue", "turns", ["dialogue_id", "confidence", "compatibility", "moot"])


def _add_tables() -> None:
    op.create_table(
        "given_grades",
        sa.Column("id", sa.Integer(), primary_key=True),
        _belongs_to("class_id", "classes"),
        _belongs_to("user_id", "users"),
        _belongs_to("course_id", "courses"),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("grade", sa.Double()),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("class_id", "user_id", "course_id", "question_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_given_grades_user_id", "given_grades", ["user_id"])
    op.create_table(
        "carried_attempts",
        sa.Column("id", sa.Integer(), primary_key=True),
        _belongs_to("class_id", "classes"),
        _belongs_to("user_id", "users"),
        _belongs_to("course_id", "courses"),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("dialogue_id", sa.Integer(), nullable=False),
        sa.Column("turn_count", sa.Integer(), nullable=False),
        sa.Column("grade", sa.Double(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("flagged", sa.Boolean(), nullable=False),
        sa.Column("last_own_id", sa.Integer(), nullable=False),
        sa.Column("progress", sa.JSON(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_carried_attempts_class_id", "carried_attempts", ["class_id"])
    op.create_index("ix_carried_attempts_user_id", "carried_attempts", ["user_id"])
    op.create_table(
        "submissions",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    op.create_index("ix_submissions_created_at", "submissions", ["created_at"])


class _Classes:
    """What the earlier schema tells of the class in which a dialogue was made."""

    def __init__(self, tables: sa.MetaData) -> None:
        self._tables = tables.tables
        self._made_at = {row.id: row.created_at for row in self._rows("classes")}
        self._joined_at: dict[int, dict[int, datetime]] = defaultdict(dict)
        for row in self._rows("enrolments"):
            self._joined_at[row.user_id][row.class_id] = row.created_at
        self._assignments: dict[tuple[int, int], list[Row]] = defaultdict(list)
        for row in self._rows("assignments"):
            self._assignments[row.class_id, row.course_id].append(row)
        self._taught_by: dict[int | None, set[int]] = defaultdict(set)
        for row in self._rows("class_staff"):
            self._taught_by[row.user_id].add(row.class_id)
        self._past_instructors: dict[tuple[int, int], set[int | None]] = defaultdict(set)
        for row in self._rows("past_teaching"):
            self._past_instructors[row.user_id, row.course_id].add(row.instructor_id)
        self._deleted: dict[frozenset[int | None], int] = {}

    def counting(self, dialogue: Row) -> dict[int, datetime]:
        """The classes whose gradebooks hold it, and since when each has asked its student the question."""
        return self._since(dialogue, of_question=True)

    def owner(self, dialogue: Row) -> int | None:
        """The class that had most recently asked the question when the student last worked on it."""
        since = self.counting(dialogue) or self._since(dialogue, of_question=False)
        if by_then := [each for each in since if since[each] <= dialogue.updated_at]:
            return max(by_then, key=lambda each: (since[each], each))
        if instructors := self._past_instructors.get((dialogue.user_id, dialogue.course_id)):
            return self._former_class(dialogue, instructors, since) or self._deleted_class(
                frozenset(instructors)
            )
        return min(since, key=lambda each: (since[each], each), default=None)

    def _since(self, dialogue: Row, *, of_question: bool) -> dict[int, datetime]:
        since = {}
        for class_id, joined_at in self._joined_at[dialogue.user_id].items():
            assigned_at = [
                each.created_at
                for each in self._assignments[class_id, dialogue.course_id]
                if dialogue.question_id in each.question_ids or not of_question
            ]
            if assigned_at:
                since[class_id] = max(joined_at, min(assigned_at))
        return since

    def _former_class(
        self, dialogue: Row, instructors: set[int | None], since: dict[int, datetime]
    ) -> int | None:
        """The class that removed the student or deleted the assignment, if it can be told.

        Among several, it is the one that has taken the student back or set the work again.
        """
        likely = {
            each
            for instructor in instructors
            for each in self._taught_by[instructor]
            if self._made_at[each] <= dialogue.created_at
            and (self._assignments[each, dialogue.course_id] or each in self._joined_at[dialogue.user_id])
        }
        if again := likely & since.keys():
            return min(again, key=lambda each: (since[each], each))
        return likely.pop() if len(likely) == 1 else None

    def _deleted_class(self, instructors: frozenset[int | None]) -> int:
        """Stands for a class that is gone, so that its instructors remain the only readers."""
        if instructors not in self._deleted:
            classes, connection = self._tables["classes"], op.get_bind()
            gone = classes.insert().values(
                name="",
                time_zone="UTC",
                research_allowed=False,
                deleted=True,
                created_at=datetime.now(UTC).replace(tzinfo=None),
            )
            class_id = self._deleted[instructors] = connection.execute(
                gone.returning(classes.c.id)
            ).scalar_one()
            for user_id in instructors - {None}:
                connection.execute(
                    self._tables["class_staff"].insert().values(class_id=class_id, user_id=user_id)
                )
        return self._deleted[instructors]

    def _rows(self, table: str) -> list[Row]:
        return list(op.get_bind().execute(sa.select(self._tables[table])))


def _give_dialogues_to_classes(tables: sa.MetaData) -> None:
    connection, classes, dialogues = op.get_bind(), _Classes(tables), tables.tables["dialogues"]
    kept = [
        "user_id",
        "course_id",
        "question_id",
        "turn_count",
        "grade",
        "done",
        "flagged",
        "created_at",
        "updated_at",
    ]
    stored = sa.select(dialogues.c["id", "version_id", "outcomes", *kept]).order_by(dialogues.c.attempt)
    attempts: dict[tuple[int | None, int, int, str], list[Row]] = defaultdict(list)
    carried = []
    for row in connection.execute(stored).all():
        owner = classes.owner(row)
        attempts[owner, row.user_id, row.course_id, row.question_id].append(row)
        carried += [(each, row) for each in classes.counting(row) if each != owner and row.turn_count]

    # Attempts count from 1 in each class. Those outside any class have no neighbour that moves.
    places = [
        {"dialogue": row.id, "class_id": key[0], "attempt": number}
        for key, rows in attempts.items()
        if key[0]
        for number, row in enumerate(rows, start=1)
    ]
    if places:
        connection.execute(dialogues.update().where(dialogues.c.id == sa.bindparam("dialogue")), places)
    for class_id, row in carried:
        own = attempts.get((class_id, row.user_id, row.course_id, row.question_id), [])
        record = {name: getattr(row, name) for name in kept}
        record |= {
            "class_id": class_id,
            "dialogue_id": row.id,
            "last_own_id": max((each.id for each in own if each.turn_count), default=0),
            "progress": _progress(tables, row),
        }
        connection.execute(tables.tables["carried_attempts"].insert(), record)


def _progress(tables: sa.MetaData, dialogue: Row) -> dict[str, float]:
    """By the time of each turn, the grade from the turns until then. It serves for any due date."""
    versions = tables.tables["course_versions"]
    source = sa.select(versions.c.source).filter_by(id=dialogue.version_id)
    script = json.loads(op.get_bind().execute(source).scalar_one())
    questions = {each["id"]: each for topic in script["topics"] for each in topic["questions"]}
    names = [each["id"] for each in questions[dialogue.question_id]["expectations"]]
    worth = {name: script["settings"]["credit"].get(dialogue.outcomes.get(name), 0.0) for name in names}
    supplied: set[str] = set()
    progress = {}
    for sent_at, credited in _credited_turns(tables, dialogue.id):
        supplied |= credited
        earned = sum(worth[name] for name in names if name in supplied)
        progress[sent_at.replace(tzinfo=UTC).isoformat()] = earned / len(names) if names else 0.0
    return progress


def _credited_turns(tables: sa.MetaData, dialogue_id: int) -> Iterator[tuple[datetime, set[str]]]:
    """When each turn was sent, and the expectations that it supplied after any regrades and marks."""
    connection = op.get_bind()
    turns, reviews, changes = (tables.tables[each] for each in ("turns", "reviews", "regrade_changes"))
    reviewed = sa.select(reviews).join(turns).where(turns.c.dialogue_id == dialogue_id).order_by(reviews.c.id)
    marks = {each.turn_id: each.given for each in connection.execute(reviewed)}
    applied = sa.select(changes).filter_by(dialogue_id=dialogue_id, applied=True).order_by(changes.c.id)
    regrades = [each.detail["turns"] for each in connection.execute(applied)]
    rows = connection.execute(
        sa.select(turns).filter_by(dialogue_id=dialogue_id).order_by(turns.c.number)
    ).all()
    if not (marks or regrades):
        yield from ((turn.created_at, set(turn.reply["covered"])) for turn in rows)
        return
    for previous, turn in pairwise(rows):
        opinions = dict.fromkeys(_matched(previous, turn), True)
        for regrade in regrades:
            opinions |= regrade.get(str(turn.number), {})
        opinions |= {name: mark > CREDITED_ABOVE for name, mark in marks.get(turn.id, {}).items()}
        yield turn.created_at, {name for name, credited in opinions.items() if credited}


def _matched(previous: Row, turn: Row) -> set[str]:
    """The expectations that the tutor found newly covered, recalled or said again."""
    settled = {name for name, outcome in previous.state["outcomes"].items() if outcome != "skipped"}
    findings = turn.observation["assessment"]["expectations"]
    return (
        set(turn.reply["covered"]).difference(previous.reply["covered"])
        | set(turn.state.get("recalled", ())).difference(previous.state.get("recalled", ()))
        | settled.intersection(each["target"] for each in findings if each["status"] == "matched")
    )


def _waive_removed_questions(tables: sa.MetaData) -> None:
    """A question that had left its course counted only for the students who had begun it."""
    connection = op.get_bind()
    courses, versions, assignments = (
        tables.tables[each] for each in ("courses", "course_versions", "assignments")
    )
    is_published = (versions.c.course_id == courses.c.id) & (versions.c.number == courses.c.version_number)
    scripts = sa.select(courses.c.id, versions.c.source).join_from(courses, versions, is_published)
    for course_id, source in connection.execute(scripts).all():
        published = {each["id"] for topic in json.loads(source)["topics"] for each in topic["questions"]}
        for row in connection.execute(sa.select(assignments).filter_by(course_id=course_id)).all():
            if waived := [each for each in row.question_ids if each not in published]:
                connection.execute(assignments.update().filter_by(id=row.id).values(waived_ids=waived))
