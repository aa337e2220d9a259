"""Questions and protests get a reply that fits and cost nothing, and a bare topic earns nothing."""

from dataclasses import replace

import pytest

from tests.dialogue.test_plain_questions import chat_on, plain
from tutor.assessment.assess import assess
from tutor.classroom.turn import judging
from tutor.dialogue.credit.short_answers import only_names_topic
from tutor.dialogue.cues import is_closed_question
from tutor.dialogue.state import Pending
from tutor.text.speech_acts import intent_of, split_acts

ORGAN = ("Which organ produces insulin?", "pancreas")
AREA = ("A triangle has a base of 10 cm and a height of 6 cm. What is its area?", "30 cm^2")
UPDATES = ("Why is it risky to put off updates?", "Programs have bugs that hackers can use to break in.")
RAM = "Why is unsaved work lost from RAM?"


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("what does elasticity mean?", "no definition of “elasticity”"),
        ("whats GDP", "no definition of “GDP”"),
        ("what do you mean by marginal cost?", "no definition of “marginal cost”"),
        ("what do you mean the market clears", "“the market clears”"),
        ("who won the cup?", "“who won the cup?”"),
        ("who won the <b>cup</b> {0}?", r"\<b\>cup"),
        ("Is the last one about what I could do?", "Would you like a hint?"),
    ],
)
def test_a_reply_shows_what_was_asked(asked, said):
    chat = chat_on()
    assert said in chat.say(asked).text and not chat.state.help


def test_a_question_about_a_piece_of_the_task_is_offered_a_hint():
    reply = chat_on("Differentiate 3x^2 + 2x with respect to x.", "6x + 2").say("what happens to the 2x?")
    assert "the 2x" in reply.text and reply.offer == "hint"


@pytest.mark.parametrize(
    "text", ["are you a bot?", "what does lag mean", "do hints cost marks?", "is that all?"]
)
def test_no_reply_is_given_twice(text):
    chat = chat_on()
    assert len({chat.say(text).text for _ in range(4)}) == 4


@pytest.mark.parametrize("asked", ["Is it a gland?", "hmm, idk, is it a hormone", "is it in the abdomen?"])
def test_asking_what_kind_of_thing_it_is_is_no_guess(asked):
    chat = chat_on(*ORGAN)
    chat.say("liver", "kidney")
    was = chat.state.help
    assert "clue" in chat.say(asked).text and chat.state.help == was
    assert chat.say("pancreas").done and chat.grade == 0.5


def test_probes_are_no_way_to_guess_for_nothing():
    frog = ("What is the name of the animal that a tadpole becomes?", "frog")
    assert chat_on(*frog).say("is it a frog?").done
    assert not chat_on(*frog).say("is it a newt?", "is it a frog?").covered


@pytest.mark.parametrize(
    ("question", "guess"),
    [(ORGAN, "is it the liver?"), (("Is a whale a fish or a mammal?", "mammal"), "is it a fish?")],
)
def test_a_guess_put_as_a_question_is_still_a_guess(question, guess):
    chat = chat_on(*question)
    chat.say(guess)
    assert chat.state.help


@pytest.mark.parametrize(
    ("question", "answer", "protest"),
    [
        (AREA, "60", "but 10 times 6 is 60"),
        (ORGAN, "liver", "it's definitely the liver"),
        (ORGAN, "liver", "well that is what the book says"),
        (
            ("Name the three branches.", "legislative, executive, judicial"),
            "congress",
            "congress is literally one",
        ),
    ],
)
def test_standing_by_an_answer_is_an_objection_and_no_second_miss(question, answer, protest):
    chat = chat_on(*question)
    chat.say(answer)
    was = chat.state.help
    assert (chat.say(protest).rule, chat.state.help) == ("hear-objection", was)


def test_a_request_beside_a_protest_is_heard():
    assert chat_on(*AREA).say("60", "but it is 60. give me a hint").rule == "hint-on-request"


def test_a_protest_with_another_answer_is_judged():
    assert chat_on(*AREA).say("60", "but then it is 45").rule != "hear-objection"
    assert chat_on(*AREA).say("60", "but half of 60 is 30 cm^2").covered


@pytest.mark.parametrize(
    ("word", "text", "answer", "is_topic"),
    [
        ("hackers", *UPDATES, True),
        ("updates", *UPDATES, True),
        ("cookies 🍪", "How does a site remember you?", "The site sets a cookie.", True),
        ("hackers use bugs", *UPDATES, False),
        ("volatile", RAM, "RAM is volatile, so it forgets when the power is off.", False),
        ("volatile", RAM, "RAM loses its contents when the power is off.", False),
        ("vacuum", "Why is space silent?", "Space is a vacuum, with no air to carry sound.", False),
        ("osmosis", "How does the cell swell?", "Water enters by osmosis.", False),
        ("antibodies", "What do B cells release?", "They release antibodies into the blood.", False),
        ("faster", "Is RAM faster or slower than a disk?", "RAM is faster than a disk.", False),
    ],
)
def test_which_words_only_name_a_topic(word, text, answer, is_topic):
    question = plain(text, answer)
    assert only_names_topic(word, question.expectations[0], question, None) == is_topic


def test_one_word_may_answer_a_hint():
    question, cue = plain(*UPDATES), Pending(kind="hint", expectation="a", text="What do they look for?")
    assert not only_names_topic("bugs", question.expectations[0], question, cue)


def test_a_topic_earns_nothing_from_a_generous_matcher_even_after_an_objection(monkeypatch):
    def credited(result):
        findings = (replace(each, status="matched", span=(0, 7)) for each in result.expectations)
        return replace(result, expectations=tuple(findings)) if result.act_support else result

    monkeypatch.setattr(judging, "assess", lambda *given: list(map(credited, assess(*given))))
    chat = chat_on(*UPDATES)
    assert chat.say("hackers").rule == "complete-the-idea"
    assert not chat.say("I already said that").covered
    assert chat.say("hackers break in through bugs").done and chat.grade == 1


def test_a_student_who_has_given_a_part_is_told_that_the_rest_is_wanted():
    assert "the rest" in chat_on().say("the price rises", "what do you want me to say?").text


@pytest.mark.parametrize(
    ("text", "is_about_credit"),
    [
        ("how much something costs", False),
        ("how much the goods cost", False),
        ("will it cost me anything", True),
    ],
)
def test_a_cost_in_the_subject_is_no_question_about_credit(text, is_about_credit):
    assert ("cost" in map(intent_of, split_acts(text))) == is_about_credit


def test_a_question_for_a_yes_or_a_no_may_go_on_to_ask_for_reasons():
    assert is_closed_question("Does correlation prove causation? Explain.")
    assert not is_closed_question("Is it wet? Why does it rust? Explain.")
