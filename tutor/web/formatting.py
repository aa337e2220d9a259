"""Filters that templates use to show text, numbers and dates."""

from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Flask

from tutor.web.markup import markdown, plain


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def moment(when: datetime, time_zone: str = "UTC") -> str:
    local = when.astimezone(ZoneInfo(time_zone))
    return f"{local.day} {local:%b %Y, %H:%M %Z}"


def register(app: Flask) -> None:
    for template_filter in (markdown, plain, percent, counted, moment):
        app.add_template_filter(template_filter)
