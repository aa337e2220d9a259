"""What one run of a regrade's preview works with, whether it examines dialogues or a spreadsheet."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy.orm import Session

from tutor.classroom.installation import Installation
from tutor.grading.regrades.cache import PreviewCache
from tutor.progress import Progress
from tutor.storage.models.regrades import Regrade


@dataclass(frozen=True)
class PreviewRun:
    installation: Installation
    session: Session
    regrade: Regrade
    cache: PreviewCache
    corrected_before: Collection[int | None]
    """These are the ids of the dialogues or answers whose grades already rest on a corrected key."""
    progress: Progress

    def uses_corrected_key(self, work_id: int) -> bool:
        """Tell whether to judge this dialogue or answer by today's wording of ideas whose meaning changed."""
        return self.regrade.corrected_key or work_id in self.corrected_before
