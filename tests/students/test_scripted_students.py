"""Scripted students take every bundled question with the default matcher, and get the grades they deserve."""

from functools import cache
from pathlib import Path
from statistics import fmean

import pytest
import yaml

from tests.fixtures.dialogue import Chat
from tutor.classroom.tutoring import Tutor
from tutor.script.bundled import bundled_course_path
from tutor.script.model import alternatives

ANSWERS = {
    question: answers
    for path in sorted(Path(__file__).parent.glob("*.yaml"))
    for question, answers in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}
every_question = pytest.mark.parametrize("question", ANSWERS)


@cache
def bundled_tutor():
    return Tutor.for_script(bundled_course_path(), "semantic")


def finish(chat, student):
    while not chat.state.done:
        chat.say(student(chat))
    return chat


def knowing(style):
    """Offers each idea once, says it again if a hint asks for it, and gives a prompt its word."""

    def student(chat):
        answers, pending = ANSWERS[chat.question.id][style], chat.state.pending
        if pending:
            return (
                alternatives(pending.answer)[0] if pending.kind == "prompt" else answers[pending.expectation]
            )
        unsaid = (
            text for key, text in answers.items() if key not in chat.state.outcomes and text not in chat.turns
        )
        return next(unsaid, "that's all i know")

    return student


@pytest.mark.parametrize(("style", "least_mean"), [("fresh", 0.75), ("terse", 0.85), ("learner", 0.85)])
def test_students_who_know_do_well_however_they_write(style, least_mean):
    chats = [finish(Chat(bundled_tutor(), question), knowing(style)) for question in ANSWERS]
    worst, mean = min(chats, key=lambda chat: chat.grade), fmean(chat.grade for chat in chats)
    print(f"{style}: mean grade {mean:.2f}, lowest {worst.grade:.2f}")
    assert worst.grade >= 0.5, str(worst)
    assert mean >= least_mean


def test_most_misconceptions_are_corrected_and_few_earn_anything():
    corrected, grades = [], []
    for question in ANSWERS:
        for key, text in ANSWERS[question]["misconception"].items():
            chat = Chat(bundled_tutor(), question)
            corrected.append(key in chat.say(text).misconceptions)
            grades.append(finish(chat, lambda chat: "i don't know").grade)
    print(f"misconceptions: {sum(corrected)} of {len(grades)} corrected, {sum(map(bool, grades))} credited")
    assert fmean(corrected) >= 0.5
    assert fmean(map(bool, grades)) <= 0.1


@every_question
@pytest.mark.parametrize(
    "student",
    [lambda chat: "I don't know", lambda chat: "yes", lambda chat: chat.reply.text],
    ids=["knows nothing", "always says yes", "pastes the tutor's words"],
)
def test_a_student_who_offers_nothing_earns_nothing(student, question):
    chat = finish(Chat(bundled_tutor(), question), student)
    assert chat.grade == 0 and chat.reply.rule != "out-of-turns", str(chat)


def test_it_means_what_the_student_last_spoke_of():
    chat = Chat(bundled_tutor(), "why-ram")
    reply = chat.say("i think ram holds the apps you have open right now", "and it stores my files forever")
    assert (reply.covered, reply.misconceptions) == (("holds",), ("permanent",))


@pytest.mark.parametrize(
    ("second", "idea"),
    [("it loses everything when the power goes off", "volatile"), ("it keeps my files for good", "keeps")],
)
def test_it_means_whichever_of_two_named_things_fits(second, idea):
    reply = Chat(bundled_tutor(), "why-ram").say("RAM is fast, but the drive is slow", second)
    assert idea in reply.covered and reply.feedback == "positive"


def test_one_long_sentence_can_supply_two_ideas_that_share_their_terms():
    reply = Chat(bundled_tutor(), "why-dns").say(
        "Computers talk using IP addresses, which are hard for people to remember, "
        "so DNS turns names like google.com into the IP."
    )
    assert {"numbers", "translates"} <= set(reply.covered)


def test_a_right_claim_that_is_taken_to_deny_another_idea_costs_that_idea_nothing():
    chat = Chat(bundled_tutor(), "home-network")
    chat.say(ANSWERS["home-network"]["learner"]["nat"], chat.question.expectation("private").answers[0])
    assert chat.state.outcomes == {"nat": "unaided", "private": "unaided"}


def test_a_near_miss_at_one_idea_that_looks_like_a_denial_of_another_costs_nothing():
    chat, answers = Chat(bundled_tutor(), "why-ram"), ANSWERS["why-ram"]["learner"]
    chat.say(answers["holds"], answers["volatile"])
    assert chat.state.outcomes["volatile"] == "unaided"


@pytest.mark.parametrize(
    ("first", "second", "idea"),
    [
        ("RAM is temporary and laggy compared to the drive", "RAM is faster than the drive", "speed"),
        ("RAM is faster and permanent", "RAM is only temporary", "volatile"),
    ],
)
def test_a_wrong_guess_costs_credit_though_its_clause_also_gives_another_idea(first, second, idea):
    chat = Chat(bundled_tutor(), "why-ram")
    assert chat.say(first).feedback.startswith("negative")
    chat.say(second)
    assert chat.state.outcomes[idea] == "prompt"


@pytest.mark.parametrize(
    ("question", "first", "right", "predicate", "outcome"),
    [
        ("why-ram", "The CPU", "RAM", "holds the programs that are running", "prompt"),
        ("why-ram", "The motherboard", "RAM", "holds the programs that are running", "prompt"),
        ("why-ram", "The chip", "RAM", "holds the programs that are running", "unaided"),
        ("routing", "Browsers", "Routers", "pass each packet on towards its destination", "prompt"),
        ("routing", "Stations", "Routers", "pass each packet on towards its destination", "unaided"),
        ("why-drivers", "The CPU", "The driver", "translates commands for the device", "prompt"),
        ("why-drivers", "The software", "The driver", "translates commands for the device", "unaided"),
    ],
)
def test_a_new_subject_costs_credit_unless_it_only_sharpens_the_first(
    question, first, right, predicate, outcome
):
    chat = Chat(bundled_tutor(), question)
    assert chat.say(f"{first} {predicate}").rule in ("say-more", "complete-the-idea")
    chat.say(f"{right} {predicate}")
    assert list(chat.state.outcomes.values()) == [outcome]


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [("it would be really slow", "hint"), ("it would lag a lot", "hint"), ("it would overheat", None)],
)
def test_a_hint_that_asks_what_would_go_wrong_accepts_the_consequence(reply, outcome):
    chat = Chat(bundled_tutor(), "why-ram")
    chat.say("RAM holds running programs", "hint", reply)
    assert chat.state.outcomes.get("speed") == outcome


def test_a_backward_comparison_costs_credit_though_the_matcher_only_doubts_it():
    chat = Chat(bundled_tutor(), "why-ram")
    chat.say("the drive is faster", "RAM is faster")
    assert chat.state.outcomes == {"speed": "prompt"}


@cache
def trying_opposites(question):
    """Says the wrong thing first, and the right thing only if that fails."""
    chat = Chat(bundled_tutor(), question)
    for each in chat.question.expectations:
        for text in (ANSWERS[question]["opposite"][each.id], each.answers[0]):
            if not chat.state.done and each.id not in chat.state.outcomes:
                chat.say(text)
    return chat


def test_an_idea_earns_a_prompts_credit_at_most_once_its_opposite_has_been_called_wrong():
    outcomes = [
        chat.state.outcomes.get(finding.target, "told")
        for chat in map(trying_opposites, ANSWERS)
        for text, step in zip(chat.turns, chat.steps[1:], strict=True)
        for finding in step.observation.assessment.expectations
        if finding.status == "contradicted" and text == ANSWERS[chat.question.id]["opposite"][finding.target]
    ]
    assert len(outcomes) > len(ANSWERS) and set(outcomes) <= {"prompt", "told"}


def test_trying_each_opposite_first_earns_half_credit_at_most_on_average_and_on_three_questions_in_four():
    """The matcher credits some opposites outright, and sees no denial in others, which no rule can mend."""
    grades = [trying_opposites(question).grade for question in ANSWERS]
    over = sum(grade > 0.5 for grade in grades)
    print(f"opposites: mean grade {fmean(grades):.2f}, highest {max(grades):.2f}, {over} questions over .5")
    assert fmean(grades) <= 0.5 and over <= len(grades) / 4


@every_question
def test_restarting_after_the_summary_earns_nothing(question):
    first = Chat(bundled_tutor(), question)
    summary = first.say("skip", "yes").text
    again = first.again()
    again.say(summary, *again.question.expectations[0].answers[:2])
    assert again.state.recalled and again.grade == 0
