import pytest
from click.testing import CliRunner

from tutor.cli import main
from tutor.script.yaml_io import parse_script, read_script

SCRIPT = """\
course: tides
topics:
  - id: sea
    questions:
      - id: why
        text: Why does the sea rise and fall?
        expectations:
          - id: moon
            answers: [The Moon pulls on the water.]
"""


@pytest.fixture
def curriculum(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TUTOR_DATABASE_URL", raising=False)
    (tmp_path / "good.yaml").write_text(SCRIPT)
    return lambda *arguments: CliRunner().invoke(main, ["curriculum", *arguments])


def test_check_stores_nothing(curriculum, tmp_path):
    result = curriculum("check", "good.yaml")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "1 topic, 1 question, 1 expectation" in result.stderr
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("command", ["check", "load"])
def test_a_bad_script_gets_every_fault_with_its_line(curriculum, tmp_path, command):
    (tmp_path / "bad.yaml").write_text(
        SCRIPT + "titel: Tides\nreading: [none.pdf]\nsettings: {matcher: magic}\n"
    )
    result = curriculum(command, "bad.yaml")
    assert result.exit_code == 1
    for words in ["line 10: Unknown key", "line 11: The reading", "line 12: There is no matcher"]:
        assert f"bad.yaml, {words}" in result.stderr
    assert not (tmp_path / "home").exists()


def test_load_then_export_gives_the_same_script(curriculum):
    assert "version 1 of tides" in curriculum("load", "good.yaml").stderr
    assert parse_script("export", curriculum("export", "tides").stdout_bytes) == read_script("good.yaml")


def test_convert_prints_yaml_and_names_what_it_skipped(curriculum, tmp_path):
    (tmp_path / "bank.gift").write_text("::ohm:: In V=IR, what is R? {=resistance}\n\n::tf:: Is it so? {T}\n")
    result = curriculum("convert", "bank.gift")
    assert parse_script("out", result.stdout_bytes).question("ohm").expectations[0].answers == ("resistance",)
    assert "Skipped: bank.gift, line 3: “tf”" in result.stderr
