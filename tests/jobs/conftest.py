import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest

from tutor.storage.jobs import request_job


@pytest.fixture
def ask(session, monkeypatch):
    """Queue a job of a kind that runs this function."""

    def queue(run, owner=None, arguments=None, quick=False, **options):
        kind = f"{run.__name__.strip('<>')}_{id(run)}"
        module = ModuleType(f"tutor.jobs.kinds.{kind}")
        module.__spec__, module.run, module.QUICK = ModuleSpec(module.__name__, None), run, quick
        monkeypatch.setitem(sys.modules, module.__name__, module)
        job = request_job(session, kind, arguments or {}, owner and owner.id, **options)
        session.commit()
        return job

    return queue
