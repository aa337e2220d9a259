import pytest

from tutor.lsa.build import build_space
from tutor.matchers.semantic import Semantic
from tutor.matchers.semantic.models import ModelsUnavailable


@pytest.fixture(scope="session")
def semantic():
    try:
        return Semantic(build_space([]))
    except ModelsUnavailable as error:
        pytest.skip(str(error))
