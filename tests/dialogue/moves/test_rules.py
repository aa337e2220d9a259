from dataclasses import replace
from pathlib import Path

import pytest

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.dialogue.grading import ability, grade, outcome_if_covered
from tutor.dialogue.moves.rules import RULES
from tutor.dialogue.planning import turn_limit
from tutor.dialogue.state import History
from tutor.dialogue.wording import quoted
from tutor.errors import TutorError
from tutor.matchers.protocol import Mark
from tutor.script.model import Credit, Settings, alternatives

HOLDS = "RAM holds the programs that are running."
VOLATILE = "RAM loses its contents when the power is off."
SPEED = "RAM is faster than a disk."


def science(question, matcher="lexical"):
    return Chat(tutor_for("small-science.yaml", matcher), question)


def strict_science():
    tutor = tutor_for("small-science.yaml", "keyword")
    return replace(tutor, course=tutor.course.model_copy(update={"settings": Settings(threshold=0.7)}))


def with_settings(**settings):
    tutor = tutor_for()
    return replace(tutor, course=tutor.course.model_copy(update={"settings": Settings(**settings)}))


def test_help_climbs_one_step_at_a_time():
    chat = Chat()
    moves = [chat.say(text).moves for text in ("Computers are built in factories", "idk", "idk", "idk")]
    assert moves == [("pump",), ("hint",), ("prompt",), ("elaboration", "hint")]
    assert chat.reply.told == ("holds",)


def test_an_okay_after_an_explanation_costs_nothing():
    chat = Chat()
    chat.say("hello", "idk", "idk", "idk")
    pending = chat.state.pending
    assert chat.say("ok").moves == ("pump",)
    assert chat.say("what do you mean").moves == ("repeat",)
    assert chat.state.pending == pending


def test_each_level_of_help_has_its_credit():
    chat = Chat()
    chat.say(SPEED, "hint", HOLDS, "hint", "hint")
    assert chat.grade == pytest.approx(1.75 / 3)
    assert outcome_if_covered(chat.state, "volatile") == "prompt"
    chat.say(VOLATILE)
    assert chat.state.outcomes == {"speed": "unaided", "holds": "hint", "volatile": "prompt"}
    assert chat.grade == 0.75
    assert grade(chat.question, chat.state.outcomes, Credit(hint=1, prompt=0.1), {}) == pytest.approx(0.7)


def test_ability_follows_recent_grades_most():
    assert ability([]) == 0.5
    assert ability([0, 1]) > ability([1, 0])
    assert ability([1, 1]) > 0.7 > 0.3 > ability([0, 0])


def test_ability_and_verbosity_decide_where_help_starts():
    miss, other = "Computers are built in factories", "They are sold in shops"
    assert Chat(ability=0.1).say("idk").moves == ("prompt",)
    assert Chat(ability=0.1).say("hint").moves == ("hint",)
    assert Chat().say(miss, other).moves == ("hint",)
    assert Chat(ability=0.9).say(miss, other).moves == ("pump",)
    assert Chat().say("money", "shops").moves == ("prompt",)


def test_the_idea_that_the_student_came_nearest_to_is_next():
    chat = Chat()
    chat.say("RAM never loses its contents when the power is off", "idk")
    assert chat.state.pending.expectation == "volatile"


def test_the_hint_addresses_what_is_missing():
    assert "energy" in science("leaf").say("hint").text
    assert "end up with" in science("leaf").say("it uses sunlight", "hint").text


def test_a_claim_made_in_two_halves_is_covered():
    first, second = "sunlight and carbon dioxide", "with water give sugar"
    tutor = strict_science()
    alone = [Chat(tutor, "leaf").say(half).covered for half in (first, second)]
    chat = Chat(tutor, "leaf")
    chat.say(first)
    assert alone == [(), ()]
    assert chat.say(second).covered == ("photosynthesis",)
    assert chat.grade == 1


@pytest.mark.parametrize("matcher", ["keyword", "lsa", "lexical"])
@pytest.mark.parametrize("word", ["running", "Runing!", "they are running", "i think running?"])
def test_a_prompt_is_met_by_its_word(matcher, word):
    chat = Chat(tutor_for(matcher=matcher))
    reply = chat.say("idk", "idk", word)
    assert (reply.covered, reply.compatibility, chat.state.outcomes["holds"]) == (("holds",), 1, "prompt")


@pytest.mark.parametrize("words", ["not running", "running or stopped", "sleeping", "what is running?"])
def test_a_prompt_is_not_met_by_a_denial_or_a_list_of_guesses(words):
    assert not Chat().say("idk", "idk", words).covered


def test_an_instructors_mark_outranks_the_prompts_word():
    chat = Chat()
    chat.say("idk", "idk")
    assert not chat.say("running", marks=[Mark("running", 0, "holds", chat.state.pending_text)]).covered


def test_a_request_word_that_the_prompt_seeks_is_an_answer():
    assert science("loop").say("idk", "repeat").covered == ("repeats",)


def test_a_bare_no_earns_nothing_until_the_student_says_why():
    chat = science("bulb")
    reply = chat.say("hint", "no")
    assert (reply.rule, reply.feedback, reply.covered) == ("ask-why", "positive-neutral", ())
    chat.say("because the open switch makes a gap in the circuit")
    assert chat.grade == 0.75


def test_the_wrong_one_of_yes_and_no_is_called_wrong():
    chat = science("bulb")
    assert chat.say("hint", "yes").feedback == "negative"
    chat.say("no, the open switch makes a gap in the circuit")
    assert chat.grade == 0.5


def test_an_unsure_matcher_leads_to_a_request_for_more():
    chat = Chat()
    reply = chat.say_judged("something about the programs", holds={"status": "unsure"})
    assert (reply.rule, reply.feedback, chat.state.help) == ("say-more", "neutral", {})


def test_a_doubtful_claim_beside_a_right_one_is_not_passed_over():
    text = "RAM is fast. The apps sit there."
    found = {"speed": {"status": "matched", "span": (0, 12)}, "holds": {"status": "unsure", "span": (13, 32)}}
    chat = Chat()
    reply = chat.say_judged(text, **found)
    assert (reply.covered, reply.feedback, chat.state.help) == (("speed",), "positive", {})
    assert "You also said “The apps sit there”" in reply.text


def test_one_word_given_to_a_hint_shows_no_misconception():
    chat = Chat()
    chat.say("hint")
    assert not chat.say_judged("RAM", permanent={"status": "matched", "support": 0.9}).misconceptions
    assert chat.say_judged("permanently", permanent={"status": "matched", "support": 0.9}).misconceptions


@pytest.mark.parametrize("confirmation", ["yes", "cell", "yes I meant cell", "the cell wall"])
def test_an_autocorrect_slip_costs_nothing(confirmation):
    chat = Chat(strict_science(), "wall")
    assert "Did you mean “cell”" in chat.say("the sell wall").text
    assert chat.reply.feedback == "neutral"
    chat.say(confirmation)
    assert chat.grade == 1


def test_a_slip_in_an_answer_that_is_right_anyway_is_only_pointed_out():
    reply = science("cell", "keyword").say("the sell membrane controls what enters")
    assert "Did you mean “cell”" in reply.text and reply.covered == ("membrane",)


def test_another_language_costs_nothing():
    chat = Chat()
    reply = chat.say(*["La memoria es más rápida que el disco"] * 3)
    assert "English" in reply.text and reply.feedback == "neutral" and not chat.state.flagged
    chat.say(SPEED)
    assert chat.state.outcomes == {"speed": "unaided"}


@pytest.mark.parametrize(
    "text",
    [
        "what does volatile mean",
        "What is volatile?",
        "can you explain what volatile is first",
        "i dont know what volatile means",
    ],
)
def test_a_definition_that_gives_an_expectation_away_is_offered_and_then_makes_it_told(text):
    chat = Chat()
    reply = chat.say(text)
    assert (reply.offer, reply.told, chat.state.help) == ("passage", (), {})
    assert "no credit" in reply.text and "Losing" not in reply.text
    reply = chat.say("yes please")
    assert "glossary" in reply.text and "Losing its contents" in reply.text
    assert (reply.moves[0], reply.told) == ("answer", ("volatile",))


READING = {
    "chips.md": [
        "Chips are cut from wafers. A register is a tiny store inside the processor. It holds one number.",
        "A computer needs RAM as well as a disk because RAM is faster than a disk.",
    ]
}


def test_a_question_is_answered_from_the_reading_with_its_source():
    reply = Chat(replace(tutor_for(), reading=READING)).say("what is a register")
    assert "From Chips: “A register is a tiny store inside the processor. It holds one number.”" in reply.text
    assert not reply.told


def test_a_sentence_that_only_mentions_a_word_does_not_define_it():
    reading = {"Candles": ["You have seen phosphorus burnt in the air, or in oxygen; it is bright."]}
    assert "no definition" in Chat(replace(tutor_for(), reading=reading)).say("what is oxygen?").text


def test_a_definition_does_not_answer_how_something_is_done():
    tutor = replace(tutor_for(), reading=READING)
    assert "tiny store" in Chat(tutor).say("how does a register work?").text
    assert "tiny store" not in Chat(tutor).say("how does a register do that?").text


def test_an_answer_put_as_a_question_is_asked_for_as_a_statement():
    assert "as a statement" in Chat().say("Is RAM faster than a disk?").text


@pytest.mark.parametrize(
    "remark", ["wtf", "i dont care", "what am I missing?", "let me think", "are you sure?"]
)
def test_a_remark_about_the_dialogue_costs_nothing(remark):
    chat = Chat()
    reply = chat.say(SPEED, "They are sold in shops", remark)
    assert (reply.moves, reply.compatibility, chat.state.gibberish) == (("pump",), None, 0)


def test_a_hint_that_is_not_understood_gives_way_to_another():
    chat = science("leaf")
    assert "end up with" in chat.say("hint", "can you explain that more simply").text
    reply = chat.say("what do you mean")
    assert "end up with" in reply.text and chat.question.text not in reply.text
    assert chat.state.help == {"photosynthesis": "hint"}


def test_a_wild_misspelling_is_not_gibberish():
    chat = science("leaf")
    chat.say("sunlite", "shuger")
    assert not chat.state.gibberish


def test_the_tutor_says_when_it_has_no_answer():
    assert "don't have an answer" in Chat(replace(tutor_for(), reading=READING)).say("who won the cup?").text


@pytest.mark.parametrize(
    "text",
    [
        "Why does a computer need RAM as well as a disk?",
        "why do computers need ram",
        "Is RAM faster than a disk?",
    ],
)
def test_asking_the_question_back_does_not_fetch_its_answer(text):
    reply = Chat(replace(tutor_for(), reading=READING)).say(text)
    assert "faster" not in reply.text and not reply.told and not reply.covered


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("I don't know", "hint"),
        ("Give me a hint.", "hint"),
        ("can you repeat the question", "repeat"),
        ("what do you mean", "repeat"),
        ("just tell me the answer", "pump"),
        ("Skip this.", "pump"),
    ],
)
def test_a_request_is_granted_and_never_called_wrong(text, move):
    reply = Chat().say(text)
    assert (reply.moves[0], reply.feedback, reply.compatibility) == (move, "neutral", None)


def test_skip_leaves_the_pending_idea_unless_it_names_the_question():
    chat = Chat()
    reply = chat.say("hint", "Skip this.", "yes")
    assert (reply.done, reply.told, chat.state.outcomes) == (False, (), {"holds": "skipped"})
    assert chat.say(SPEED, "hint", "skip this question", "yes").done
    assert (chat.reply.told, chat.grade) == (("holds", "volatile"), pytest.approx(1 / 3))


@pytest.mark.parametrize(
    ("rest", "move"),
    [("can I have a hint", "hint"), ("but what does volatile mean", "pump"), ("idk what else", "hint")],
)
def test_a_mixed_turn_has_both_parts_handled(rest, move):
    reply = Chat().say(f"ram is faster than a disk {rest}")
    assert (reply.covered, reply.feedback, reply.moves[0]) == (("speed",), "positive", move)


def test_a_turn_that_is_partly_wrong_is_credited_and_corrected():
    reply = Chat().say(f"{HOLDS} RAM is slower than a disk.")
    assert (reply.covered, reply.feedback, reply.compatibility) == (("holds",), "negative-neutral", 0.5)
    assert HOLDS in reply.text and "“RAM is slower than a disk”" in reply.text


def test_help_in_another_tab_counts_here():
    here, there = Chat(), Chat()
    there.say("hint", "tell me the answer", "yes", "hint")
    here.history = History(earlier=(there.state,))
    here.say(f"{HOLDS} {VOLATILE} {SPEED}")
    assert here.state.outcomes == {"holds": "told", "volatile": "hint", "speed": "unaided"}


def test_a_bar_between_words_parts_a_cues_answers_but_one_in_maths_does_not():
    assert alternatives("vapour|gas | steam") == ["vapour", "gas", "steam"]
    assert alternatives("P(A|B) | a||b") == ["P(A|B)", "a||b"]


def test_a_question_with_only_an_expectation_can_be_finished():
    chat = science("pressure")
    assert "just before and just after. What has changed?" in chat.say("idk").text
    assert "The pressure _____" in chat.say("idk").text
    assert chat.say("increases").done and chat.grade == 0.5
    assert "The pressure increases." in chat.reply.text


def test_wording_varies_with_the_student_and_the_tone():
    assert len({Chat(seed=seed).say(SPEED).text for seed in range(8)}) > 3
    plain, gentle = (
        Chat(with_settings(tone=tone)).say("RAM is slower than a disk") for tone in ("plain", "gentle")
    )
    assert plain.feedback == gentle.feedback and plain.text != gentle.text


def test_the_course_sets_how_strict_the_tutor_is():
    assert Chat(with_settings()).say("ram is quicker than the disk").covered
    assert not Chat(with_settings(threshold=1)).say("ram is quicker than the disk").covered


def test_a_student_who_only_stalls_meets_the_turn_limit():
    chat = Chat()
    assert chat.say(*["repeat"] * turn_limit(chat.question)).rule == "out-of-turns"
    with pytest.raises(TutorError, match="finished"):
        chat.say("hello")


def test_an_overlong_turn_is_refused():
    with pytest.raises(TutorError, match="5,001 characters"):
        Chat().say("a" * 5001)


def test_quoted_words_are_not_markup():
    assert quoted("![x](http://a) <b>*y*</b> $z$") == r"!\[x\](http://a) \<b\>\*y\*\</b\> \$z\$"


def test_the_manual_lists_every_rule_in_order():
    manual = (Path(__file__).parents[3] / "docs" / "architecture.md").read_text(encoding="utf-8")
    places = [manual.index(f"| `{rule.name}` |") for rule in RULES]
    assert places == sorted(places)
