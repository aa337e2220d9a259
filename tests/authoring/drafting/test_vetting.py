"""The checks on a drafted question, and what its sample answers teach."""

import pytest

from tests.drafted_tides import CHAPTER, GLOSSARY, LINE, PULL, SPRING, reply, tides
from tutor.assessment.checkers.rules import rules_of
from tutor.authoring.advice import advice_on
from tutor.authoring.drafting.commission import from_chapter, from_question
from tutor.authoring.drafting.proposal import Proposal, ProposedPart
from tutor.authoring.drafting.proposing import has_link
from tutor.authoring.drafting.samples import SampleAnswer, add_misjudged_samples
from tutor.authoring.drafting.vetting import Vetter
from tutor.files.corpus import bundled_files
from tutor.lsa.cache import space_of
from tutor.matchers.registry import create_matcher
from tutor.script.importers.escaping import rendered
from tutor.script.model import Cue, Expectation, Question, Settings


@pytest.fixture(scope="module")
def matcher():
    return create_matcher("lexical", space_of(bundled_files().values(), ()))


@pytest.fixture
def vet(matcher):
    def run(*questions, original=None, **more):
        commission = from_question(original) if original else from_chapter("Tides", CHAPTER, 2)
        return Vetter(commission, matcher, Settings()).batch(0, reply(*questions, **more), [])

    return run


def doubts(proposal):
    return {each.text: each.doubt for each in proposal.parts if each.doubt}


def test_a_sound_question_passes_the_courses_checks_whole(vet, matcher):
    [proposal] = vet(tides()).proposals
    assert not doubts(proposal)
    assert proposal.parts[0].passage == PULL[:-1]
    question = proposal.question(proposal.sound_parts)
    idea = question.expectations[0]
    assert (len(idea.answers), len(idea.hints), len(idea.prompts)) == (2, 1, 1)
    assert idea.elaboration and question.summary and question.misconceptions[0].correction
    assert advice_on(question, matcher, matcher.threshold) == []


def test_parts_that_fail_a_check_are_left_out(vet):
    idea = {
        "hints": ["Does the Moon's gravity pull on the oceans?", "What is near?"],
        "prompts": [{"text": "Gravity is which force?", "answer": "gravity"}, {"text": "No answer?"}],
        "explanation": "Sign in [here](https://example.org) to learn more.",
    }
    wrong = [{"claim": "The Earth turns through the bulges.", "correction": "No."}]
    [proposal] = vet(tides(idea, misconceptions=wrong)).proposals
    assert sorted(doubts(proposal).values()) == [
        "It gives the idea away.",
        "It holds a link or an image.",
        "It holds its own answer.",
        "With it, the tutor might correct an answer that is right.",
    ]
    question = proposal.question(proposal.sound_parts)
    assert question.expectations[0].hints == (Cue(text="What is near?"),)
    assert not (question.expectations[0].prompts or question.misconceptions or proposal.doubt)


@pytest.mark.parametrize(
    ("passage", "doubt"),
    [
        ("The Moon is a magnet for seawater.", "not in your text"),
        ("that follow are called", "something else"),
    ],
)
def test_an_idea_without_its_passage_puts_the_question_in_doubt(vet, passage, doubt):
    first, second = vet(tides({"passage": passage}), SPRING).proposals
    assert doubt in first.doubt
    assert not second.doubt


@pytest.mark.parametrize(
    ("asked", "wording", "stated", "kind"),
    [
        ("What force does the rope bear?", "3000 N", "claim", "number"),
        ("Why does the sea rise?", "The Moon pulls the water.", "term", "claim"),
        (
            "Why is the tide late?",
            "The Moon moves on by 13 degrees in its orbit each day.",
            "number",
            "claim",
        ),
        ("Why does the sea rise?", "The Moon pulls the water.", "essay", "claim"),
        ("What makes tides, and why?", "the Moon, the Sun, the spin", "list", "list"),
    ],
)
def test_an_idea_gets_the_kind_that_its_wording_has(vet, asked, wording, stated, kind):
    [proposal] = vet(
        {"question": asked, "ideas": [{"passage": PULL, "kind": stated, "wordings": [wording]}]}
    ).proposals
    assert [rule.kind for rule in rules_of(proposal.question(proposal.parts)).values()] == [kind]


def test_the_model_cannot_widen_a_checkers_key(vet):
    original = Question(
        id="q", text="What force does the rope bear?", expectations=[Expectation(id="f", answers=["3000 N"])]
    )
    idea = {"passage": "3000 N", "wordings": ["3000 N", "300 N"], "samples": ["3000 kg"]}
    [proposal] = vet({"question": original.text, "ideas": [idea]}, original=original).proposals
    assert proposal.question(proposal.sound_parts, original) == original
    assert "3000 kg" in proposal.still_misjudged[0]


def test_plain_text_is_not_taken_for_markdown(vet):
    [proposal] = vet(tides({"hints": ["What is 2*3*4?"]})).proposals
    [hint] = proposal.question(proposal.parts).expectations[0].hints
    assert "2*3*4" in rendered(hint.text)


def test_repeated_and_surplus_questions_and_foreign_terms_are_left_out(vet):
    glossary = [*GLOSSARY, {"term": "quasar", "meaning": "A bright galaxy."}, {"term": "tide"}]
    batch = vet(tides(), tides(), SPRING, tides(question="A third?"), glossary=glossary)
    assert (len(batch.proposals), len(batch.notes), list(batch.glossary)) == (2, 2, ["spring tide"])


def test_a_right_sample_that_the_judge_misses_becomes_a_wording(vet):
    sample = "our satellite tugs at seawater"
    [proposal] = vet(tides({"samples": [sample, "the moon attracts the water"]})).proposals
    assert (proposal.samples, proposal.misjudged, proposal.still_misjudged) == (2, 1, [])
    assert proposal.question(proposal.sound_parts).expectations[0].answers[2:] == (sample,)


def taught(once_added):
    """The judge credits both samples. With the wrong one as a misconception, it finds what is given here."""

    def judge(question, texts):
        return [once_added.get(each, {"i"}) if question.misconceptions else {"i"} for each in texts]

    idea = ProposedPart(role="idea", target="i", text="The idea.")
    proposal = Proposal(id="q", text="Why?", parts=[idea])
    wrong = SampleAnswer("wrong", "near", is_right=False, correction="It is the reverse.")
    add_misjudged_samples(proposal, [SampleAnswer("right", "i"), wrong], None, judge)
    return proposal.question(proposal.sound_parts).misconceptions


def test_a_wrong_sample_that_earns_credit_becomes_a_misconception():
    [added] = taught({"wrong": {"near"}})
    assert (added.answers, added.correction) == (("wrong",), "It is the reverse.")


@pytest.mark.parametrize("right", ["right", "The idea."])
def test_a_sample_that_would_have_a_right_answer_corrected_is_left_out(right):
    assert not taught({"wrong": {"near"}, right: {"i", "near"}})


def test_a_bare_model_answer_is_split(vet):
    whole = Expectation(id="all", answers=[CHAPTER[0]])
    original = Question(id="q", text="Why are there tides?", summary="Mine.", expectations=[whole])
    [proposal] = vet(tides(), original=original).proposals
    question = proposal.question(proposal.sound_parts, original)
    assert (question.id, question.text, question.summary) == ("q", original.text, "Mine.")
    assert [each.answers[0] for each in question.expectations] == [
        each["wordings"][0] for each in tides()["ideas"]
    ]


def test_the_instructors_ideas_are_only_added_to(vet):
    own = [
        Expectation(id="pull", answers=[PULL], hints=[Cue(text="Look up.")], elaboration="Mine.", weight=2),
        Expectation(id="line", answers=[LINE]),
    ]
    original = Question(id="q", text="Why are there tides?", expectations=own)
    written = tides()
    written["ideas"][1] = {"passage": "their pulls add up", "wordings": ["The pulls add up."]}
    [proposal] = vet(written, original=original).proposals
    pull, line = proposal.question(proposal.sound_parts, original).expectations
    assert (pull.id, pull.answers[0], pull.hints[0].text, pull.elaboration, pull.weight) == (
        "pull",
        PULL,
        "Look up.",
        "Mine.",
        2,
    )
    assert (len(pull.answers), len(pull.hints)) == (3, 2)
    assert line == own[1]
    assert "changed or added ideas" in proposal.advice[0]


def test_a_link_is_found_even_where_only_the_stored_text_would_show_it():
    assert has_link(r"$a \(b\) [here](https://example.org) c$")
    assert not has_link(r"An array [a] of \(b\) costs $5.")
