"""The manual's examples run, its links lead somewhere, and its command reference is current."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tutor.accounts.api_tokens import issue_token
from tutor.classroom.courses import load_bundled_courses
from tutor.cli import main

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
# These need outside data, a server or packages to install. Other tests cover their commands.
NOT_SELF_CONTAINED = re.compile(r"\bDATA\b|\$TOKEN|\bpip |\bmake ")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(page, language), 1)
        if not NOT_SELF_CONTAINED.search(block)
    ]


def run(command, folder, **variables):
    (folder / "curriculum").symlink_to(ROOT / "curriculum")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **variables}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, input="")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", examples("python"))
def test_a_python_example_prints_what_its_comments_say(source, tmp_path):
    printed = iter(run([sys.executable, "-c", source], tmp_path).splitlines())
    for promised in re.findall(r"^print\(.*\)  # ([\w.]+)$", source, flags=re.MULTILINE):
        assert promised in printed


@pytest.mark.parametrize("source", examples("sh"))
def test_a_shell_example_succeeds(source, tmp_path):
    if "tutor backup" in source:  # Only an installation that exists can be saved.
        source = f"tutor admin reset\n{source}"
    run(["bash", "-euo", "pipefail", "-c", source], tmp_path)


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_json_example_succeeds(installation, session, site, make_user, tmp_path):
    load_bundled_courses(installation)
    token = issue_token(session, make_user("researcher"), "docs")
    session.commit()
    (source,) = [block for block in blocks(ROOT / "docs" / "api.md", "sh") if "$TOKEN" in block]
    output = run(["bash", "-euc", source], tmp_path, TOKEN=token, TUTOR=site)
    assert '"verdict":"correct"' in output
    assert '"covered":["holds"]' in output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings_that_exist(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", (ROOT / "README.md").read_text(), flags=re.MULTILINE)
    assert sorted(ROOT / path for path in listed) == MANUAL


def commands(command=main, parent=None):
    context = click.Context(command, parent, command.name, terminal_width=100)
    yield context
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), context)


def test_the_command_reference_is_current():
    sections = [f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in commands()]
    reference = "\n".join(["# Commands\n\nThis page is generated from each command's `--help`.\n", *sections])
    page = ROOT / "docs" / "commands.md"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(reference)
    assert page.read_text() == reference, "Run this test with UPDATE_DOCS=1."


def test_every_command_has_an_example():
    assert not [each.command_path for each in commands() if "Example" not in each.get_help()]


def test_no_summary_of_a_command_is_cut_short_in_a_narrow_terminal():
    groups = [each.command for each in commands() if isinstance(each.command, click.Group)]
    listings = [group.get_help(click.Context(group, terminal_width=78)) for group in groups]
    lines = [line for listing in listings for line in listing.partition("Commands:")[2].splitlines()]
    assert not [line for line in lines if line.endswith("...")]


def test_help_imports_no_numerical_library():
    probe = "import sys, tutor.cli; tutor.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "scipy", "onnxruntime", "matplotlib", "sqlalchemy"} & set(loaded.split())
