"""Opens the databases that earlier releases wrote, and reads what the product shows of them."""

import lzma
import re
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urldefrag, urljoin

from lxml.html import fromstring
from sqlalchemy import select

from tutor.classroom.classes.gradebook import assignment_grades
from tutor.storage.copying import copy_rows, tables_of
from tutor.storage.database import Database, sqlite_file
from tutor.storage.models.classes import Assignment
from tutor.storage.models.users import User
from tutor.storage.revisions import changing_schema, upgrade

DATA = Path(__file__).parent / "data"
REVISIONS = {"0.1.0": "0001", "0.2.0": "0002", "0.3.0": "0007"}


def unpack(release, path):
    path.write_bytes(lzma.decompress((DATA / f"release-{release}.db.xz").read_bytes()))


@contextmanager
def copied_release(release, path, database_url, edits=""):
    """Puts the release's rows in the test's database, at the release's revision, and yields the original.

    `edits` is SQL that first makes another situation of those rows.
    """
    unpack(release, path)
    with closing(sqlite3.connect(path)) as copy:
        copy.executescript(edits)
    with sqlite_file(path) as source, Database(database_url) as target:
        with source.connect() as reading, changing_schema(target) as writing:
            upgrade(writing, REVISIONS[release])
            copy_rows(tables_of(reading), reading, writing, lambda *_: None)
        yield source


def crawl(client, most_alike=None):
    """The status of each address that links lead to from the home page, leaving out filters.

    Of the addresses that differ only in their numbers, it opens no more than `most_alike`.
    """
    statuses, waiting, opened = {}, ["/"], Counter()
    while waiting:
        pattern = re.sub(r"\d+", "", address := waiting.pop())
        if address not in statuses and opened[pattern] != most_alike:
            opened[pattern] += 1
            response = client.get(address, follow_redirects=True)
            statuses[address] = response.status_code
            if response.mimetype == "text/html":
                links = (urljoin(address, link) for link in fromstring(response.text).xpath("//a/@href"))
                waiting += [urldefrag(link).url for link in links if link[0] == "/" and "?" not in link]
    return statuses


def named(session, model, name):
    return session.scalars(select(model).filter_by(name=name)).one()


def gradebooks(session, *classes):
    """A row for each student in each assignment of the classes named, or of all classes."""
    session.expire_all()
    return [
        [
            assignment.school_class.name,
            assignment.title,
            session.get_one(User, user_id).name,
            *(grade.grade, grade.on_time, grade.late, grade.done),
            {key: each.grade for key, each in grade.questions.items()},
        ]
        for assignment in session.scalars(select(Assignment).order_by(Assignment.id))
        for user_id, grade in sorted(assignment_grades(session, assignment).items())
        if not classes or assignment.school_class.name in classes
    ]
