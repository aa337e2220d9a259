"""One name means one thing throughout the package."""

import ast
from collections import Counter
from pathlib import Path

import tutor


def test_no_two_classes_have_the_same_name_even_if_one_is_private():
    names = Counter(
        node.name.lstrip("_")
        for path in Path(tutor.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ClassDef)
    )
    assert "Tutor" in names
    assert [name for name, count in names.items() if count > 1] == []
