import pytest

from tutor.assessment.assess import Answer, assess
from tutor.files.corpus import bundled_corpus
from tutor.lsa.build import build_space
from tutor.matchers.registry import create_matcher
from tutor.matchers.semantic.models import ModelsUnavailable
from tutor.script.model import Cue, Expectation, Misconception, Question

WHY_RAM = Question(
    id="why-ram",
    text="Why does a computer need RAM as well as a disk?",
    expectations=(
        Expectation(
            id="holds",
            answers=("RAM holds the programs that are running.",),
            prompts=(Cue(text="RAM holds the programs that are doing what?", answer="running | open"),),
        ),
        Expectation(
            id="volatile",
            answers=("RAM loses its contents when the power is off.",),
            hints=(Cue(text="What does RAM lose when the power is off?"),),
            prompts=(Cue(text="Does RAM keep anything without power?", answer="no"),),
        ),
        Expectation(id="speed", answers=("RAM is faster than a disk.",)),
    ),
    misconceptions=(Misconception(id="permanent", answers=("RAM stores files permanently.",)),),
)


@pytest.fixture(scope="session")
def primer():
    return build_space(bundled_corpus() + list(WHY_RAM.documents()))


@pytest.fixture(scope="module", params=["lexical", "semantic"])
def matcher(request, primer):
    try:
        return create_matcher(request.param, primer)
    except ModelsUnavailable as error:
        pytest.skip(str(error))


@pytest.fixture
def why_ram():
    return WHY_RAM


@pytest.fixture
def on_ram(matcher):
    return lambda text, **context: assess(matcher, [Answer(text, WHY_RAM, **context)])[0]


@pytest.fixture
def judged(matcher):
    def judge(question, reference, text, **context):
        asked = Question(id="q", text=question, expectations=(Expectation(id="e", answers=(reference,)),))
        return assess(matcher, [Answer(text, asked, **context)])[0]

    return judge
