"""What an opening "it" is taken for after a turn that names one thing, or two."""

import pytest

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.script.bundled import bundled_course_path

RAM, DISK = "RAM is a chip", "the disk is a box"
FORGETS = "it loses its contents when the power is off"


def after(first, second):
    chat = Chat()
    return chat.say(first, second)


def test_the_main_subject_is_the_one_that_the_turn_begins_with():
    chat = Chat()
    chat.say(f"{RAM}. {DISK}. RAM is small.")
    assert (chat.state.previous, chat.state.also_named) == ("RAM is small.", f"{DISK}.")


def test_a_turn_with_one_subject_leaves_no_other():
    chat = Chat()
    chat.say(f"{RAM}. {DISK}.", RAM)
    assert (chat.state.previous, chat.state.also_named) == (RAM, "")


@pytest.mark.parametrize("first", [f"{RAM}. {DISK}.", f"{DISK}. {RAM}."])
@pytest.mark.parametrize(("second", "idea"), [(FORGETS, "volatile"), ("it is faster than a disk", "speed")])
def test_it_is_whichever_of_two_things_fits(first, second, idea):
    reply = after(first, second)
    assert (reply.covered, reply.feedback) == ((idea,), "positive")


@pytest.mark.parametrize("first", [f"{RAM}. {DISK}.", f"{DISK}. {RAM}."])
def test_what_is_true_of_neither_thing_earns_nothing(first):
    assert not after(first, "it never holds the programs that are running").covered


@pytest.mark.parametrize(
    "first", ["RAM is a chip. The drive is a box.", "The drive is a box. RAM is a chip."]
)
def test_it_keeps_to_the_thing_that_it_has_been_right_about(first):
    chat = Chat(tutor_for(bundled_course_path()))
    chat.say(first, "it is faster")
    assert chat.state.previous == chat.steps[-1].observation.referent == "RAM is a chip."
    assert chat.say("it is for long-term storage").covered == ("speed",)


@pytest.mark.parametrize(
    "claims", [("An SSD is quick.", "Hard disks lag behind."), ("SSDs feel snappy.", "A hard disk is slow.")]
)
def test_a_thing_that_the_ideas_are_about_is_a_subject_whatever_its_verb(claims):
    chat = Chat(tutor_for(bundled_course_path()), "ssd-vs-hdd")
    chat.say(" ".join(claims))
    assert (chat.state.previous, chat.state.also_named) == claims
