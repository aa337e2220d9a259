import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA_FOLDERS = ("corpus", "curriculum", "migrations", "templates")


def test_the_wheel_holds_every_file_of_the_package_and_its_data(tmp_path):
    source = tmp_path / "source"
    for folder in ("tutor", *DATA_FOLDERS):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    paths = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    expected = {path.as_posix() if path.parts[0] == "tutor" else f"tutor/{path.as_posix()}" for path in paths}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)

    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("tutor/")} == expected
