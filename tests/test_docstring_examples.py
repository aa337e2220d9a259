"""Every name that the manual shows to programmers has an example in its docstring, and the example runs."""

import ast
import doctest
import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NEED_SHARED_DIALOGUES = ("research_courses", "turn_rows", "rescore")
NEED_A_RATED_SAMPLE = ("tables_of",)


def public_names():
    """The dotted names that the examples of the API's page and the README import, or their text gives."""
    text = "".join((ROOT / page).read_text() for page in ("README.md", "docs/api.md"))
    code = "".join(re.findall(r"^```python\n(.*?)^```", text, flags=re.MULTILINE | re.DOTALL))
    imports = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom)]
    names = {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
    names |= set(re.findall(r"`(tutor(?:\.\w+)+)[`(]", text))
    names |= {f"tutor.lab.spaces.experiments.{name}" for name in re.findall(r"`(run_\w+)`", text)}
    return sorted(name for name in names if name.startswith("tutor."))


def examples():
    """The doctest of each docstring. A public one starts with only its own name, so that it can be pasted."""
    public = list(map(pkgutil.resolve_name, public_names()))
    for path in sorted((ROOT / "tutor").rglob("*.py")):
        if ">>> " in path.read_text():
            dotted = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            for each in filter(
                lambda test: test.examples, doctest.DocTestFinder().find(import_module(dotted))
            ):
                name = each.name.removeprefix(f"{dotted}.").partition(".")[0]
                if each.globs.get(name) in public:
                    each.globs = {"__name__": dotted, name: each.globs[name]}
                yield each


def test_every_public_class_and_function_has_an_example():
    public = {name: pkgutil.resolve_name(name) for name in public_names()}
    assert {"tutor.Grader", "tutor.dialogue.step.step"} <= public.keys()
    documented = {name: each.__doc__ or "" for name, each in public.items() if not inspect.ismodule(each)}
    assert not [name for name, docstring in documented.items() if ">>> " not in docstring]


@pytest.mark.parametrize("example", list(examples()), ids=lambda example: example.name)
def test_an_example_prints_what_it_shows(example, tmp_path, monkeypatch, request):
    (tmp_path / "curriculum").symlink_to(ROOT / "curriculum")
    monkeypatch.chdir(tmp_path)
    name = example.name.rpartition(".")[2]
    if name in NEED_SHARED_DIALOGUES:
        request.getfixturevalue("cohort")
    if name in NEED_A_RATED_SAMPLE:
        request.getfixturevalue("cohort").rated_sample()
    report = []
    outcome = doctest.DocTestRunner(verbose=False).run(example, out=report.append)
    assert not outcome.failed, "".join(report)
