"""A claim that seemed to deny an idea costs credit only if the student then changes their answer."""

import pytest

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.dialogue.credit.reversal import may_take_back
from tutor.matchers.protocol import Mark
from tutor.script.bundled import bundled_course_path

FASTER, SLOWER = "RAM is faster than a disk.", "RAM is slower than a disk."
RIGHT_BUT_MISREAD = "RAM is much faster than any disk"
CALLED_WRONG = {"status": "contradicted", "contradiction": 0.9}


def misread():
    chat = Chat()
    assert chat.say_judged(RIGHT_BUT_MISREAD, speed=CALLED_WRONG).feedback == "negative"
    return chat


def test_saying_again_what_was_wrongly_called_wrong_earns_in_full():
    chat = misread()
    assert "I misread you" in chat.say(FASTER).text
    assert (chat.state.outcomes, chat.state.reversals, chat.state.denials) == ({"speed": "unaided"}, 0, {})


def test_a_doubt_is_not_held_against_words_that_come_near_to_another_idea():
    chat, doubted = Chat(), {"status": "unsure", "contradiction": 0.6}
    chat.say_judged("RAM keeps its contents", volatile=doubted, holds={"status": "unsure", "support": 0.45})
    assert not chat.state.help


def test_a_hint_that_came_after_the_misreading_still_counts():
    chat = misread()
    chat.say("hint")
    assert chat.state.pending.expectation == "speed"
    chat.say(FASTER)
    assert chat.state.outcomes == {"speed": "hint"}


@pytest.mark.parametrize(
    "turns",
    [
        [SLOWER, FASTER],
        ["A disk is faster than RAM.", FASTER],
        ["RAM is not faster than a disk.", FASTER],
        [SLOWER, f"{FASTER} {SLOWER}"],
        ["It is slower than a disk", FASTER],
    ],
)
def test_trying_both_opposites_earns_a_prompts_credit_at_most(turns):
    chat = Chat()
    assert "misread" not in chat.say(*turns).text
    assert chat.state.help["speed"] == "prompt" and chat.state.outcomes.get("speed", "prompt") == "prompt"


def test_a_misreading_does_not_undo_an_earlier_wrong_answer():
    chat = Chat()
    chat.say(SLOWER)
    chat.say_judged(RIGHT_BUT_MISREAD, speed=CALLED_WRONG)
    assert "misread" not in chat.say(FASTER).text
    assert chat.state.outcomes == {"speed": "prompt"}


def test_a_misreading_does_not_undo_help_from_another_attempt():
    first = Chat()
    first.say(SLOWER)
    chat = first.again()
    chat.say_judged(RIGHT_BUT_MISREAD, speed=CALLED_WRONG)
    assert "misread" not in chat.say(FASTER).text
    assert chat.state.outcomes == {"speed": "prompt"}


@pytest.mark.parametrize(
    ("first", "outcome"),
    [("RAM is far slower than most old disks today", "prompt"), (RIGHT_BUT_MISREAD, "unaided")],
)
def test_a_denial_too_faint_to_be_called_wrong_counts_once_the_student_contradicts_it(first, outcome):
    chat = Chat()
    chat.say_judged(first, speed={"contradiction": 0.4})
    assert not chat.state.help
    chat.say(FASTER)
    assert chat.state.outcomes == {"speed": outcome}


@pytest.mark.parametrize(
    ("claim", "is_capped"),
    [("RAM holds the running programs", False), ("RAM holds the running programs slower", True)],
)
def test_a_claim_that_earns_one_idea_costs_another_only_if_it_has_a_word_on_it(claim, is_capped):
    chat = Chat()
    chat.say_judged(claim, holds={"status": "matched", "support": 0.9}, speed=CALLED_WRONG)
    assert ("speed" in chat.state.help) == is_capped


@pytest.mark.parametrize(
    ("earlier", "claim", "may_differ"),
    [
        ("the phone compresses the photo", "a phone will compress each photo to save space", False),
        ("it drops details that are not noticed", "it drops small details", False),
        ("the entry changes and the data stays", "the data changes and the entry stays", True),
        ("running programs stay outside", "running programs stay in memory", True),
        ("a byte has 4 bits", "a byte has several bits", True),
        ("the drive never keeps files", "the drive keeps files", True),
        ("the drive never keeps files", "the drive keeps files with no power", True),
        ("the drive keeps files", "the drive never keeps files", True),
        ("veins carry blood to the lungs", "arteries carry blood to the lungs", True),
        ("basically the phone compresses the photo", "the phone compresses each photo", False),
    ],
)
def test_which_claims_may_differ_though_a_matcher_finds_them_alike(earlier, claim, may_differ):
    assert may_take_back(earlier, claim) == may_differ


def test_saying_the_same_of_another_thing_is_no_misreading():
    chat = Chat(tutor_for(bundled_course_path()), "ssd-vs-hdd")
    assert chat.say("SSDs cost less per terabyte").feedback == "negative"
    assert "misread" not in chat.say("Hard disks cost less per terabyte").text
    assert chat.state.outcomes == {"cost": "prompt"}


def test_a_claim_that_an_instructor_has_marked_wrong_was_not_misread():
    chat = misread()
    assert "misread" not in chat.say(FASTER, marks=[Mark(RIGHT_BUT_MISREAD, 0.0, "speed")]).text
    assert chat.state.outcomes == {"speed": "prompt"}


def test_the_matcher_must_be_confident_that_two_claims_agree():
    chat = Chat(tutor_for(bundled_course_path()), "digital-photo")
    assert chat.say("The sensor converts electrical signals into light.").feedback == "negative"
    assert "misread" not in chat.say("The sensor captures light.").text
    assert set(chat.state.outcomes.values()) == {"prompt"}
