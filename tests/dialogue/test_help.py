"""The hints, prompts and summaries that the tutor makes where the author wrote none."""

import csv
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixtures.dialogue import DATA, Chat, tutor_for
from tutor.assessment.assess import Answer, assess
from tutor.authoring.advice import advice_on
from tutor.authoring.splitting import with_ideas_from
from tutor.dialogue.help import summary_of, with_current_cue, with_help
from tutor.dialogue.help.points import nameable_clause
from tutor.dialogue.overlap import states
from tutor.dialogue.state import Pending, State
from tutor.dialogue.wording import as_sentence
from tutor.script.bundled import BUNDLED_COURSES, bundled_course
from tutor.script.model import Course, Cue, Expectation, Question, Topic

with (DATA / "bare-ideas.csv").open(encoding="utf-8") as file:
    BARE_IDEAS = [(row["question"], row["answer"]) for row in csv.DictReader(file)]
ENERGY = "If the speed doubles, the kinetic energy is four times as large."
STORED = Cue(text="“Leaves give off _____.” What goes in the gap?", answer="nitrogen")


def asking(text, *wordings, summary="", **idea):
    ideas = (
        Expectation(id=f"e{n}", answers=(each,), **(idea if n == 0 else {}))
        for n, each in enumerate(wordings)
    )
    return Question(id="q", text=text, summary=summary, expectations=tuple(ideas))


def chat_on(question):
    return Chat(
        replace(tutor_for(), course=Course(course="c", topics=(Topic(id="t", questions=(question,)),))), "q"
    )


def transcript(chat):
    while not chat.state.done:
        chat.say("idk")
    return " ".join(each.reply.text for each in chat.steps[1:])


def test_every_bare_idea_gets_a_hint_and_a_prompt_that_do_not_give_it_away():
    for text, wording in BARE_IDEAS:
        question = asking(text, wording)
        [idea] = with_help(question).expectations
        [hint], [prompt] = idea.hints, idea.prompts
        assert hint.text.endswith("?") and prompt.text.endswith("?"), wording
        assert states(text, idea, 1.0) or not states(hint.text, idea, 1.0), wording
        [judged] = assess(tutor_for().matcher, [Answer(hint.text.replace("?", "."), question)])
        assert not any(each.is_closed and each.status == "matched" for each in judged.expectations), wording
        assert not prompt.answer or prompt.answer not in hint.text, wording


@pytest.mark.parametrize(
    ("text", "wording", "hint", "gap"),
    [
        (
            "Why have RAM and a disk?",
            "RAM is faster than a disk.",
            "How would you compare RAM with a disk?",
            "faster",
        ),
        (
            "And at twice the speed?",
            ENERGY,
            "what do you know about the kinetic energy",
            "four times as large",
        ),
        (
            "What happens in pure water?",
            "The cell swells and bursts.",
            "What happens to the cell?",
            "swells and bursts",
        ),
        ("Why the revolt?", "Bad harvests raised the price of bread.", "the price of bread", "Bad harvests"),
        ("What causes the tides?", "The gravity of the Moon pulls on the oceans.", "the oceans", "gravity"),
        ("Why do metals conduct?", "Metals have free electrons.", "What do metals have?", "free electrons"),
        ("Why salt a road?", "Salt lowers the freezing point.", "What does salt lower?", "freezing point"),
        (
            "Explain what controls entry.",
            "The cell membrane controls what enters.",
            "key words",
            "cell membrane",
        ),
        ("Why does it go out?", "It can no longer burn.", "cause and effect", "burn"),
    ],
)
def test_a_hint_points_at_the_subject_and_a_prompt_leaves_out_the_telling_phrase(text, wording, hint, gap):
    [idea] = with_help(asking(text, wording)).expectations
    assert hint in idea.hints[0].text
    assert idea.prompts[0].answer == gap


@pytest.mark.parametrize(
    ("text", "wording", "hint", "prompt"),
    [
        ("In what year was Hastings fought?", "1066", "second half of the 11th century", "1060 and 1070"),
        ("In which year was Lincoln elected?", "1860", "19th century", "1855 and 1865"),
        ("In which year was Charles I born?", "1600", "one century gave way", "1595 and 1605"),
        (
            "A triangle has a base of 10 cm and a height of 6 cm. What is its area?",
            "30 cm^2",
            "a base of 10 cm and a height of 6 cm, and you need the area",
            "how to find the area",
        ),
        ("Differentiate 3x^2 + 2x.", "6x + 2", "rule of differentiation", "□x + □"),
        ("Give the formula for kinetic energy.", "KE = 1/2 mv^2", "2 quantities", "KE, m and v"),
        ("Which organ produces insulin?", "pancreas", "organ that I have in mind starts with “p”", "“pa…”"),
        ("Is melting exothermic or endothermic?", "endothermic", "each choice", "one of the choices"),
    ],
)
def test_help_on_a_closed_answer_narrows_it_down_without_stating_it(text, wording, hint, prompt):
    [idea] = with_help(asking(text, wording)).expectations
    assert hint in idea.hints[0].text and prompt in idea.prompts[0].text
    assert wording not in idea.hints[0].text + idea.prompts[0].text


@pytest.mark.parametrize(
    ("text", "wording", "cause"),
    [
        ("What causes the tides?", "The gravity of the Moon pulls on the oceans.", "Moon"),
        ("Why did Rome fall?", "Frequent civil wars made the government unstable.", "wars"),
        ("Why does sweating cool you?", "Evaporation takes heat from the skin.", "vaporation"),
    ],
)
def test_a_hint_does_not_name_the_cause_that_is_asked_for(text, wording, cause):
    [idea] = with_help(asking(text, wording)).expectations
    assert cause not in idea.hints[0].text


def test_the_hint_on_a_step_gives_its_place_and_no_word_of_any_step():
    steps = "It checks the middle item.", "It discards one half.", "It repeats until the target is found."
    ideas = with_help(asking("How does binary search work?", *steps)).expectations
    for idea, place in zip(ideas, ("first thing", "just after the first step", "finish"), strict=True):
        assert place in idea.hints[0].text
        assert not any(word in idea.hints[0].text for word in ("middle", "half", "target"))


@given(st.text(" \n.,;:$`*()=aeIS1°_“", min_size=1, max_size=30) | st.text(min_size=1, max_size=30))
@settings(max_examples=150, deadline=None)
def test_any_wording_can_be_taught_and_deriving_twice_changes_nothing(wording):
    taught = with_help(asking("Why?", f"The cell is {wording}", wording))
    assert with_help(taught) == taught


@pytest.mark.parametrize(
    ("reply", "earned"), [("it quadruples", 0.5), ("4x", 0.5), ("twice as large", 0), ("8 times", 0)]
)
def test_a_reply_to_a_gap_need_not_use_its_words(reply, earned):
    chat = chat_on(asking("What happens to kinetic energy if the speed doubles?", ENERGY))
    chat.say("hint", "hint", reply)
    assert chat.grade == earned


@pytest.mark.parametrize(
    "marked",
    [
        "Sunlight strikes the ground [more directly] in summer.",
        "The days are [longer] in summer.",
        "The particles collide [more often].",
        "It reads data [faster].",
        "The wind carries the [damp air] away.",
        "Rain keeps the metal [wet].",
        "[Higher pay] attracts better applicants.",
        "The Sun heats the [Earth's surface] unevenly.",
        "It forms over [warm ocean water].",
        "Farmers bring a [larger supply] to market.",
    ],
)
def test_a_gap_is_one_phrase(marked):
    before, gap, after = marked.replace("]", "[").split("[")
    [idea] = with_help(asking("Why is that so in summer?", before + gap + after)).expectations
    assert idea.prompts[0].answer == gap


@pytest.mark.parametrize(
    ("wording", "reply", "earned"),
    [
        ("Yeast produces carbon dioxide.", "carbon", 0),
        ("Yeast produces carbon dioxide.", "Yeast produces carbon dioxide", 0.5),
        ("Consumers pay higher prices.", "prices", 0),
        ("Fresh air cannot get in.", "air", 0.5),
    ],
)
def test_part_of_a_gap_earns_only_if_it_is_the_part_that_tells(wording, reply, earned):
    chat = chat_on(asking("Why is that?", wording))
    chat.say("hint", "hint", reply)
    assert chat.grade == earned


def test_one_word_does_not_earn_a_long_unsplit_answer():
    answer = "Distilled water is hypotonic. Water moves in by osmosis. The cell swells and bursts."
    [idea] = with_help(asking("What happens to a cell in distilled water?", answer)).expectations
    assert not idea.prompts[0].answer
    assert not any(word in idea.prompts[0].text for word in ("hypotonic", "osmosis", "bursts"))


def test_two_ideas_on_one_subject_get_different_hints():
    ideas = with_help(
        asking("Why is RAM used?", "RAM is fast to read.", "RAM is cheap to make.")
    ).expectations
    assert ideas[0].hints != ideas[1].hints


@pytest.mark.parametrize(
    ("wording", "said"),
    [
        ("Any two of: iron, tin, lead", "These are all good answers: iron, tin and lead."),
        ("Award 1 mark for stating that ice floats (accept: rises).", "Ice floats."),
        ("Students should mention that pH falls. Do not accept acid.", "pH falls."),
        ("Do not accept the null hypothesis.", "Do not accept the null hypothesis."),
        ("Two points fix a line (and three a plane).", "Two points fix a line (and three a plane)."),
    ],
)
def test_words_for_the_marker_are_not_said(wording, said):
    assert as_sentence(wording) == said


def test_rubric_text_that_was_stored_as_the_summary_is_not_read_out():
    rubric = "Any two of: iron, tin, lead"
    assert "Any two" not in transcript(chat_on(asking("Name two metals.", rubric, summary=rubric)))


@pytest.mark.parametrize(
    "question",
    [
        asking(
            "Why does it float?", "Ice is less dense.", summary="Ice is less dense. That is why it floats."
        ),
        asking("Why does it float?", "Ice is less dense.", elaboration="Ice is less dense, as it expands."),
        asking("Why does it float?", "Ice is less dense.", "Water pushes upward."),
    ],
)
def test_no_reply_says_an_idea_twice(question):
    chat = chat_on(question)
    transcript(chat)
    assert max(each.reply.text.count("Ice is less dense") for each in chat.steps) == 1


@pytest.mark.parametrize(
    "answer",
    ["Leaves give off nitrogen. Roots take in water.", "Light splits water, so leaves give off nitrogen."],
)
def test_help_follows_an_idea_that_is_corrected(answer):
    split = with_ideas_from(Question(id="q", text="What does a plant do by day?"), answer)
    ideas = tuple(
        each.model_copy(update={"answers": (each.answers[0].replace("nitrogen", "oxygen"),)})
        for each in split.expectations
    )
    said = transcript(chat_on(split.model_copy(update={"expectations": ideas})))
    assert "oxygen" in said and "nitrogen" not in said


@pytest.mark.parametrize("corrected", ["Leaves give off oxygen.", "Oxygen is a waste product of the leaf."])
def test_what_an_earlier_release_stored_no_longer_teaches_the_old_word(corrected):
    question = asking(
        "Why is the air fresh?", corrected, summary="Leaves give off nitrogen.", prompts=(STORED,)
    )
    chat = chat_on(question)
    assert not chat.say("hint", "hint", "nitrogen").covered
    assert "nitrogen" not in transcript(chat) + summary_of(question)
    advice = " ".join(advice_on(question, tutor_for().matcher, 0.5))
    assert "Prompt 1 of idea 1 still has an earlier" in advice and "The summary still has" in advice


def test_a_stored_prompt_that_is_pending_wants_its_word_only_while_the_idea_has_it():
    state = State(pending=Pending(kind="prompt", expectation="e0", text=STORED.text, answer="nitrogen"))
    for gas, wanted in (("nitrogen", "nitrogen"), ("oxygen", "")):
        question = asking("Why?", f"Leaves give off {gas}.", prompts=(STORED,))
        assert with_current_cue(question, state).pending.answer == wanted


def test_what_an_author_wrote_is_kept():
    added_to = STORED.model_copy(update={"answer": "nitrogen | N2"})
    question = asking("Why?", "Leaves give off nitrogen.", prompts=(added_to,))
    assert with_help(question) == question
    for own in (each for name in BUNDLED_COURSES for each in bundled_course(name).questions):
        taught = with_help(own)
        assert taught.summary == own.summary
        assert [each.elaboration for each in taught.expectations] == [
            each.elaboration for each in own.expectations
        ]


@pytest.mark.parametrize("word", ["nothing", "nobody"])
def test_a_subject_is_not_named_if_all_that_is_new_about_it_is_a_negation(word):
    wording = f"The new law protects {word}."
    assert nameable_clause(wording, asking("Explain whom the new law protects.", wording)) is None
