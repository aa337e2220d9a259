"""Questions with only a model answer, and what students say besides answering."""

import pytest

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.classroom.tutoring import Tutor
from tutor.dialogue.help.hints import hint_for
from tutor.dialogue.reading.copying import is_pasted
from tutor.script.model import Course, Expectation, Question, Topic
from tutor.text.speech_acts import split_acts

PRICE = "What happens to the price when demand grows, and why?"
RISES = "The price rises because more buyers compete for the same quantity."


def plain(text, answer):
    return Question(id="q", text=text, expectations=(Expectation(id="a", answers=(answer,)),))


def chat_on(text=PRICE, answer=RISES):
    course = Course(course="c", topics=(Topic(id="t", questions=(plain(text, answer),)),))
    return Chat(Tutor(course, tutor_for().matcher), "q")


def test_a_claim_without_its_reason_is_asked_for_the_reason():
    chat = chat_on()
    reply = chat.say("the price rises")
    assert (reply.rule, chat.grade) == ("ask-for-the-rest", 0)
    assert "why" in reply.text or "reason" in reply.text
    assert chat.say("more buyers compete for the same quantity").done and chat.grade == 1


def test_one_part_said_twice_earns_nothing():
    chat = chat_on()
    assert chat.say("the price rises", "the price rises").rule != "ask-for-the-rest" and chat.grade == 0


def test_a_wrong_part_is_not_praised():
    assert chat_on().say("the price does not rise").rule != "ask-for-the-rest"


@pytest.mark.parametrize("answer", [RISES, "Canberra"])
@pytest.mark.parametrize(
    "text", ["sorry I was eating", "oh wait wrong topic lol", "you're a bad tutor", "I have a headache"]
)
def test_small_talk_is_no_wrong_answer(text, answer):
    chat = chat_on(answer=answer)
    chat.say(text, text)
    assert (chat.state.help, chat.state.misses) == ({}, 0)


def test_an_answer_in_the_first_person_still_counts():
    chat = chat_on("Why wear a coat?", "You are warmer.")
    assert chat.say("you are warmer").done and chat.grade == 1


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("are you a real person?", "computer program"),
        ("will this be on the exam?", "your instructor"),
        ("why do I need to know this", "your course"),
        ("what does elasticity mean?", "look it up"),
        ("do I have to halve it?", "Try it"),
        ("do they get more expensive?", "Put that as an answer"),
        ("what will I lose?", "75%"),
        ("do i divide or multiply?", "Would you like a hint?"),
        ("can you give me an example?", "Would you like a hint?"),
    ],
)
def test_a_question_that_the_course_cannot_answer_gets_a_reply_of_its_kind(asked, said):
    chat = chat_on()
    assert said in chat.say(asked).text and not chat.state.help


def test_a_term_of_two_words_in_the_question_may_be_asked_about():
    chat = chat_on("Why does a central bank raise interest rates when inflation is high?")
    assert "look it up" in chat.say("what is a central bank").text


def test_having_done_the_reading_is_no_objection():
    assert chat_on().say("I did the reading but I'm a bit rusty").rule == "help-when-stuck"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("it is mostly nitrogen, what's left is other gases", "assertion"),
        ("what is needed is more light", "assertion"),
        ("what is stored in RAM", "question"),
        ("what is caching is it memory", "question"),
    ],
)
def test_what_can_open_a_statement(text, kind):
    assert split_acts(text)[-1].kind == kind


@pytest.mark.parametrize(
    ("text", "answer", "named", "hidden"),
    [
        ("Why did it join the war?", "It also had large loans to the Allies.", "loans", "Allies"),
        (PRICE, RISES, "buyers", "compete"),
        (
            "Compare a stack and a queue.",
            "A stack gives the newest item. A queue gives the oldest.",
            "queue",
            "oldest",
        ),
    ],
)
def test_a_hint_names_something_of_its_own_idea(text, answer, named, hidden):
    question = plain(text, answer)
    hint = hint_for(question, question.expectations[0]).text
    assert named in hint and hidden not in hint


def test_the_summary_that_an_open_course_makes_cannot_be_pasted():
    answer = (
        "Warm air near the ground takes up water, rises and cools as it expands. Its vapour then condenses "
        "on specks of dust, and the droplets that form are light enough to stay aloft together."
    )
    question = plain("How do clouds form?", answer)
    assert is_pasted(answer, question, is_open=True) and not is_pasted(answer, question)
    assert not is_pasted(answer.partition(".")[0], question, is_open=True)
