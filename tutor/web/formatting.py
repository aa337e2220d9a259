"""Filters that templates use to show text, numbers and dates."""

from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Flask, g

from tutor.assessment.rubric import ideas_given, ideas_needed, share_earned
from tutor.classroom.classes.manage import usual_time_zone
from tutor.classroom.points import percent
from tutor.dialogue.wording import as_markdown
from tutor.web.context import db, user
from tutor.web.markup import inline, markdown, plain


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def moment(when: datetime, time_zone: str = "") -> str:
    """Format a time in the zone given, or else in that of the reader's newest class."""
    if not time_zone and "time_zone" not in g:
        g.time_zone = usual_time_zone(db(), user())
    local = when.astimezone(ZoneInfo(time_zone or g.time_zone))
    return f"{local.day} {local:%b %Y, %H:%M %Z}"


def register(app: Flask) -> None:
    for template_filter in (markdown, inline, as_markdown, plain, percent, counted, moment):
        app.add_template_filter(template_filter)
    for template_global in (ideas_given, ideas_needed, share_earned):
        app.add_template_global(template_global)
