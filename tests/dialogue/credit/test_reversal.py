import pytest

from tests.fixtures.dialogue import Chat
from tutor.dialogue.credit.pieces import halves_completed_by
from tutor.dialogue.credit.reversal import reverses, said_of_another, turns_round
from tutor.dialogue.state import State
from tutor.script.model import Expectation, Question

HOLDS = "RAM does not hold the programs that are running.", "RAM holds the programs that are running."
SPEED = "RAM is slower than a disk.", "RAM is faster than a disk."
VOLATILE = (
    "RAM never loses its contents when the power is off.",
    "RAM loses its contents when the power is off.",
)


def is_reversal(rejected, claim):
    return reverses(rejected, claim, Expectation(id="only", answers=(claim,)))


@pytest.mark.parametrize(
    ("rejected", "claim"),
    [
        HOLDS,
        SPEED,
        ("It increases", "it decreases"),
        ("A disk is faster than RAM", "RAM is faster than a disk"),
        ("heat flows from the air to the cup", "heat flows from the cup into the air"),
        ("mice eat cats and birds", "cats eat mice and birds"),
        ("the CPU decodes then fetches", "the CPU fetches then decodes"),
        ("the CPU decodes and then fetches", "the CPU fetches and then decodes"),
        ("RAM is slower", "RAM is faster than a disk"),
        ("The drive keeps no files", "The drive keeps files for years"),
        ("Nothing is lost when the power is off", "Everything is lost when the power is off"),
        ("Nobody can read the encrypted file", "Anyone can read the encrypted file"),
        ("A byte has 4 bits", "A byte has 8 bits"),
        ("Veins carry blood away from the heart", "Arteries carry blood away from the heart"),
    ],
)
def test_the_same_sentence_with_one_thing_changed_is_a_reversal(rejected, claim):
    assert is_reversal(rejected, claim)


@pytest.mark.parametrize(
    ("rejected", "claim"),
    [
        ("we must have other password for each account", "Never reuse passwords."),
        ("with only two level the noise cannot make mistake easy", "Two levels are easy to tell from noise."),
        ("drive saves files permanantly", "The storage drive keeps files permanently, even without power."),
        ("RAM is not slower", "RAM is faster"),
        ("RAM is faster", "a disk is slower than RAM"),
        ("copper is heavier than iron", "iron is lighter than copper"),
        ("the drive keeps files", "the drive keeps files without power"),
        ("RAM loses data when the power is off", "RAM loses data with no power"),
        ("when the power is off RAM loses its contents", "RAM loses its contents when the power is off"),
        ("if the power is off then RAM loses data", "RAM loses data if the power is off"),
        ("a leaf needs water and light", "a leaf needs light and water"),
        ("routers forward packets", "packets are forwarded by routers"),
        ("heat flows to the air from the cup", "heat flows from the cup to the air"),
    ],
)
def test_a_right_answer_said_again_in_other_words_is_not(rejected, claim):
    assert not is_reversal(rejected, claim)


@pytest.mark.parametrize(
    ("half_right", "reworded"),
    [
        ("RAM holds the work that is running", HOLDS[1]),
        ("RAM is faster", "A disk is slower than RAM"),
        ("When the power is off RAM loses its contents", VOLATILE[1]),
    ],
)
def test_a_right_rewording_of_a_half_right_turn_earns_in_full(half_right, reworded):
    chat, key = Chat(), "holds" if "holds" in reworded else "speed" if "slower" in reworded else "volatile"
    chat.say_judged(half_right, **{key: {"status": "partial", "support": 0.3}})
    chat.say_judged(reworded, **{key: {"status": "matched", "support": 0.9}})
    assert chat.state.outcomes == {key: "unaided"}


@pytest.mark.parametrize(("first", "is_guess"), [("An SSD", True), ("The device", False)])
def test_after_a_half_right_turn_only_exchanging_a_rival_is_a_second_guess(first, is_guess):
    disk = Expectation(id="disk", answers=("A hard disk stores data on spinning platters.",))
    ssd = Expectation(id="ssd", answers=("An SSD has no moving parts.",))
    question = Question(id="q", text="How do they differ?", expectations=(disk, ssd))
    rejected = f"{first} stores data on spinning platters."
    state = State(rejected=(rejected,), nearness={"disk": 0.6}, fragments={"disk": rejected})
    assert turns_round(question, state, "disk", disk.answers[0]) == is_guess


def test_a_student_who_keeps_trying_the_opposite_is_told():
    chat = Chat()
    reply = chat.say(*HOLDS, *SPEED, VOLATILE[0])
    assert (reply.rule, reply.feedback) == ("end-guessing", "negative")
    assert chat.state.outcomes == {"holds": "prompt", "speed": "prompt", "volatile": "told"}


def test_a_second_mistake_can_still_be_put_right():
    assert Chat().say(*HOLDS, *SPEED).covered == ("holds", "speed")


def test_a_doubtful_denial_is_not_called_wrong_but_its_reverse_earns_a_prompts_credit():
    chat = Chat()
    doubtful = {"status": "unsure", "contradiction": 0.6}
    assert chat.say_judged("running programs stay outside", holds=doubtful).feedback == "neutral"
    chat.say(HOLDS[1])
    assert chat.state.outcomes == {"holds": "prompt"}


@pytest.mark.parametrize(("before", "counts"), [(SPEED[1:], False), (SPEED, True)])
def test_a_faint_denial_counts_only_after_a_reversal(before, counts):
    chat = Chat()
    chat.say(*before)
    chat.say_judged("running programs stay outside", holds={"contradiction": 0.4})
    assert ("holds" in chat.state.opposed) == counts


@pytest.mark.parametrize(("contradiction", "tried"), [(0.0, ["holds"]), (0.6, [])])
def test_a_denial_does_not_complete_an_earlier_half(contradiction, tried):
    chat = Chat()
    chat.say_judged("they are running", holds={"status": "unsure", "contradiction": contradiction})
    assessment, state = (
        chat.steps[-1].observation.assessment,
        State(fragments={"holds": "RAM holds programs"}),
    )
    assert list(halves_completed_by(assessment, chat.question, state)) == tried


def test_a_state_stored_before_reversals_were_counted_has_none():
    assert State.model_validate({"format": 1, "outcomes": {"holds": "prompt"}}).reversals == 0


@pytest.mark.parametrize(("first", "is_guess"), [("A hard disk", True), ("A solid-state drive", False)])
def test_giving_a_claim_about_another_ideas_subject_to_its_own_is_a_reversal(first, is_guess):
    disk = Expectation(id="disk", answers=("A hard disk has platters.",))
    ssd = Expectation(id="ssd", answers=("An SSD reads flash chips.",))
    question = Question(id="q", text="How do they differ?", expectations=(disk, ssd))
    state = State(rejected=(f"{first} reads flash chips.",))
    assert turns_round(question, state, "ssd", ssd.answers[0]) == is_guess


def test_a_word_that_seemed_to_deny_an_idea_cannot_be_exchanged_for_nothing():
    chat, doubted = Chat(), {"status": "unsure", "contradiction": 0.6}
    near = {"status": "unsure", "support": 0.45}
    chat.say_judged("RAM holds the programs that are deleted", holds=doubted, volatile=near)
    chat.say(HOLDS[1])
    assert chat.state.outcomes == {"holds": "prompt"}


@pytest.mark.parametrize(
    ("first", "is_another"),
    [
        ("Veins carry blood away from the heart", True),
        ("i think the lymph nodes carry blood away from the heart", True),
        ("Vessels carry blood away from the heart", False),
        ("Tubes carry blood away from the heart", False),
        ("Arteries carry blood away", False),
        ("Veins have valves and thin walls, and carry blood", False),
        ("Veins return blood to the heart", False),
    ],
)
def test_only_a_specific_term_of_the_glossary_is_surely_another_subject(first, is_another):
    glossary = {
        "artery": "A vessel with thick walls.",
        "vein": "A vessel with valves.",
        "vessel": "A tube in the body.",
        "lymph node": "A small gland.",
    }
    idea = Expectation(id="away", answers=("Arteries carry blood away from the heart.",))
    found = said_of_another(State(rejected=(first,)), idea, idea.answers[0], glossary)
    assert found == (first if is_another else "")
