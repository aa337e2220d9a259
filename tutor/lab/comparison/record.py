"""The record of a comparison: enough to run it again, and to tell whether anything has changed since."""

import hashlib
import os
import platform
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tutor.errors import InputError, TutorError
from tutor.files.source import MEGABYTE, decode, read_bytes
from tutor.lab.comparison.study import Study, describe_faults

FORMAT = 1
RECORD_FILE = "record.json"
MAX_RECORD_BYTES = 5 * MEGABYTE


class StudyRecord(BaseModel):
    """This holds the content of record.json."""

    format: int = FORMAT
    study: Study
    hashes: dict[str, str]
    """These are SHA-256 hashes of the questions, the answers and the corpus, or a saved space's id."""
    versions: dict[str, str]
    r: dict[str, float | None]
    """A rerun checks itself against these correlations, one for each contender and measure."""

    def to_json(self, folder: Path) -> str:
        """Serialise with paths relative to `folder`, so that the record can move with its data."""
        study = _with_paths(self.study, lambda path: _relative(path, folder))
        return self.model_copy(update={"study": study}).model_dump_json(indent=2)

    @classmethod
    def read(cls, path: Path) -> "StudyRecord":
        """Read a record.json, given its own path or that of the report's folder."""
        file = path / RECORD_FILE if path.is_dir() else path
        text = decode(str(file), read_bytes(file, MAX_RECORD_BYTES))
        try:
            record = cls.model_validate_json(text)
        except (ValidationError, TutorError) as error:
            faults = describe_faults(error) if isinstance(error, ValidationError) else error
            cause = f"This is not the record of a comparison that this release can run. {faults}"
            raise InputError.at(str(file), None, cause) from error
        if record.format > FORMAT:
            raise InputError.at(str(file), None, "A later release wrote this record. Upgrade to run it.")
        study = _with_paths(record.study, lambda each: (file.parent / each).resolve())
        return record.model_copy(update={"study": study})

    def check_data(self, hashes: dict[str, str]) -> None:
        if changed := [name for name in self.hashes if self.hashes[name] != hashes.get(name)]:
            raise TutorError(
                f"This is not the recorded data: the hash differs for the {' and the '.join(changed)}. "
                "Name the original files, or run `tutor evaluate` to study the new ones."
            )

    def changes_in(self, rerun: "StudyRecord") -> list[str]:
        """Return a sentence for each version or correlation that differs in a rerun."""
        before, after = self._facts(), rerun._facts()
        changed = [name for name in before if before[name] != after.get(name)]
        return [f"Changed: {name} was {before[name]} and is {after.get(name, 'absent')}." for name in changed]

    def _facts(self) -> dict[str, str]:
        figures = {f"r of {name}": "undefined" if r is None else f"{r:.4f}" for name, r in self.r.items()}
        return self.versions | figures


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def corpus_digest(paragraphs: Sequence[str]) -> str:
    return digest("\0".join(paragraphs).encode(errors="replace"))


def software_versions() -> dict[str, str]:
    packages = {name: version(name) for name in ("latent-tutor", "numpy", "scipy")}
    return {**packages, "python": platform.python_version()}


def _with_paths(study: Study, move: Callable[[Path], Path]) -> Study:
    moved = {
        "questions": move(study.questions),
        "answers": move(study.answers),
        "corpus": tuple(map(move, study.corpus)),
        "space": study.space and move(study.space),
    }
    return study.model_copy(update=moved)


def _relative(path: Path, folder: Path) -> Path:
    on_one_drive = path.resolve().anchor == folder.resolve().anchor
    return Path(os.path.relpath(path.resolve(), folder.resolve())) if on_one_drive else path.resolve()
