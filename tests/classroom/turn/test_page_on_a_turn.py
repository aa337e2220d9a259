"""The page that follows a turn names only code that exists."""

import re
from inspect import ismodule
from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name

PAGE = Path(__file__).parents[3] / "docs" / "turn.md"


def test_every_name_on_the_page_is_in_the_module_that_its_heading_or_step_names():
    checked = 0
    for section in re.split(r"^(?:## |\d\. )", PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE):
        names = re.findall(r"`([^`]+)`", section)
        named_in_full = [resolve_name(each) for each in names if each.startswith("tutor.")]
        for name in names:
            if not name.startswith("tutor."):
                assert callable(attrgetter(name)(next(filter(ismodule, named_in_full)))), name
        checked += len(names)
    assert checked > 40
