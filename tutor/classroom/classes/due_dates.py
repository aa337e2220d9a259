"""Due dates, typed and shown on the clock of the class's time zone."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tutor.errors import TutorError

DUE_YEARS = range(2000, 2200)


@cache
def time_zones() -> list[str]:
    return ["UTC", *sorted(name for name in available_timezones() if "/" in name and "Etc/" not in name)]


def checked_time_zone(name: str) -> str:
    if name not in time_zones():
        raise TutorError("Choose a time zone from the list.")
    return name


def parse_due(typed: str, time_zone: str) -> datetime | None:
    """Read a due date as the end of its minute, or of its day. So 23:59:30 is in time for 23:59."""
    if not (typed := typed.strip()):
        return None
    try:
        clock = datetime.fromisoformat(typed if ":" in typed else f"{typed}T23:59")
    except ValueError:
        raise TutorError("Write the due date like 2027-03-31 23:59.") from None
    if clock.tzinfo or clock.year not in DUE_YEARS:
        raise TutorError("Write the due date like 2027-03-31 23:59, with the whole year and no time zone.")
    due = on_clock(clock.replace(second=59, microsecond=999_999), time_zone)
    if typed_due(due, time_zone) != f"{clock:%Y-%m-%dT%H:%M}":
        raise TutorError(f"The clocks in {time_zone} skip {clock:%H:%M} on that day. Choose another time.")
    return due


def on_clock(clock: datetime, time_zone: str) -> datetime:
    """Return the moment when the zone's clocks show this time, or the later one if they show it twice."""
    return max(clock.replace(tzinfo=ZoneInfo(time_zone), fold=fold).astimezone(UTC) for fold in (0, 1))


def typed_due(due: datetime | None, time_zone: str) -> str:
    """Write a due date as a form's date field holds it."""
    return f"{due.astimezone(ZoneInfo(time_zone)):%Y-%m-%dT%H:%M}" if due else ""


def own_due(due: datetime | None, extension: datetime | None) -> datetime | None:
    """Return a student's due date. An extension never leaves them less time than the class has."""
    return max(due, extension) if due and extension else due
