"""Every part by name, and running one."""

import os
import tempfile
import time
from pathlib import Path

from benchmarks.scale import (
    authoring,
    banks,
    closed_answers,
    default_matcher,
    engine,
    language_model,
    research,
    reviewing,
    studying,
    teaching,
)
from benchmarks.scale.bench import Bench, cpu_seconds

_AREAS = (
    engine,
    default_matcher,
    closed_answers,
    studying,
    authoring,
    banks,
    language_model,
    teaching,
    reviewing,
    research,
)
PARTS = {part.__name__: part for area in _AREAS for part in area.PARTS}


def measure(part, data, times, cpu):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            TUTOR_HOME=str(Path(folder, "home")), TUTOR_MATCHER="lexical", TUTOR_DATABASE_URL=""
        )
        os.environ["TUTOR_CACHE"] = str(Path(folder, "cache"))
        bench = Bench(data, Path(folder), times, cpu_seconds if cpu else time.perf_counter)
        PARTS[part](bench)
        return bench.seconds, bench.megabytes
