import csv
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.text.english.data_file import lines_of
from tutor.text.speech_acts import intent_of, meaning, split_acts

with (Path(__file__).parent / "speech-acts.csv").open(encoding="utf-8") as file:
    CASES = [(row["text"], row["kind"]) for row in csv.DictReader(file)]

ASSERTIONS = """is it the cache?|could it be the disk|is it because ram is faster?|the cache, right?
O(n log n)|3.5|++|n|a.next = b.next|pass by reference|skip list|next pointer is null|no memory is used
right child is greater|Next, it swaps them|Compare them, swap, repeat.|It does not know|can be reused
does not need power|a hit|nothing|is a pointer to a function|how fast it runs
what happens is the data gets lost|I don't think it is volatile|I know that RAM is faster
Yes, because it is faster|No. It stays on.|repeat until the list is sorted|hello world
where the data is kept|you can skip the slow disk|do while loops run once|help the cpu
I remember it needs power|the packets get lost|when you save it?|thanks to the cache it is quick
the answer is 4|it moves on to the next one|a branch hint|the next one|we can tell they are different
you give it a push|When a switch, a battery and a bulb touch|a solution"""
QUESTIONS = """wats a cpu|define volatile|tell me about paging|what do you mean by volatile|how fast is ram
is ram faster than rom|does ram need power|can ram store files|what happens when the power is off
If the power goes off, what happens?|i wonder why disks are slow|so what's a cache|wait what is a bus
how come it forgets|which one is faster|is the cache part of the cpu|volatile means what
where is the bios stored|ok but why does it need power"""
INTENTS = {
    "dont_know": """dunno|no clue|not sure|i dont knpw|I honestly haven't got the faintest idea
        I'm so confused|I don't understand virtual memory|i dont know what a register is
        we never covered this|can't remember|this is too hard|my mind is blank|i still dont get it
        I don"t know.|that makes no sense|i dont know the rest|how should i know""",
    "nothing_more": """that's all|thats all i know|nothing else|i can't think of anything else
        I think I covered everything""",
    "understood": "that makes sense|i get it now|got it|I see",
    "thinking": "let me think|can i finish later?|i need to go|can we come back to this later",
    "hint": """hint|help|can i have a clue|Give me a hint.|any hints?|i need help with this|hnit pls
        a hint on ram|I'd like some assistance.|I wouldn't mind a hint""",
    "skip": "skip|Skip this.|next question please|pass|lets move on|can we do a different question|skip it",
    "tell": "tell answer|i give up|what's the answer?|show me the solution|just tell me",
    "repeat": "say that again|what was the question|repeat|pardon?|could you repeat that please",
    "clarify": """huh?|can you rephrase that|I don't understand the question|?|can you explain
        What do I say next?|I don't understand what you just said""",
    "check": "is that right?|am i close|what am I missing?|how many ideas are left?|can i go now",
    "objection": """I already said that|that's what i said|I think I was right|are you sure?
        that's not fair|why did I lose marks|didn't I tell you that before""",
    "why": "why was my first answer wrong?|Why is that wrong?|which part?|I don't know why that's wrong",
    "persist": """I don't want to skip|don't tell me the answer|I don't need a hint|no hints please
        I'll have a go.|please do not give me any clues""",
    "cost": "do hints cost points?|what happens if I skip this",
    "frustration": "this is stupid|you're useless|wtf|idc|i hate this",
    "yes": "yeah|yes it does|i think so|Exactly!|yesss",
    "no": "no|no it doesn't|not really|nah|i don't think so",
    "thanks": "thank you so much|thx",
    "acknowledgement": "okay|hmm|typo|cool|😀|...",
}


def rows(table):
    return [row.strip() for row in table.replace("\n", "|").split("|")]


def kinds(text):
    return [act.kind for act in split_acts(text)]


@pytest.mark.parametrize(("text", "kind"), CASES)
def test_the_kind_is_found_and_no_assertion_is_invented(text, kind):
    assert kind in kinds(text)
    assert kind == "assertion" or "assertion" not in kinds(text)


@pytest.mark.parametrize("text", rows(ASSERTIONS))
def test_an_answer_keeps_all_its_content(text):
    assert [(act.text, act.kind) for act in split_acts(text)] == [(text, "assertion")]


@pytest.mark.parametrize("text", rows(QUESTIONS))
def test_a_question_needs_no_question_mark(text):
    assert set(kinds(text)) - {"short_response"} == {"question"}


@pytest.mark.parametrize(("text", "intent"), [(row, key) for key in INTENTS for row in rows(INTENTS[key])])
def test_a_remark_shows_what_the_student_wants(text, intent):
    assert {intent_of(act) for act in split_acts(text)} == {intent}


@pytest.mark.parametrize(
    "pieces",
    [
        ["ram is fast", "and the disk is slow"],
        ["ram is faster than a disk", "it holds running programs", "it loses data when the power is off"],
        ["ram is fast", "disk is slow"],
        ["It takes 2.5 ms, e.g. on a disk.", "Use `a.next; b` here."],
        ["RAM holds the programs and data that are in use"],
        ["it means bulb A and bulb C are in the same path"],
        ["if the power is off, it forgets everything"],
        ["it keeps the data the cpu needs right now"],
        ["it holds the programs you are using"],
        ["for (i = 0; i < n; i++) runs n times"],
        ["It is at terminal 1.", "Then it goes to terminal 2.", "It stops."],
    ],
)
def test_a_turn_is_cut_between_propositions_only(pieces):
    assert [act.text for act in split_acts(" ".join(pieces))] == pieces


@pytest.mark.parametrize("text", ["1. fast 2. volatile", "- fast\n- volatile", "1) fast\r\n2) volatile"])
def test_list_items_are_propositions(text):
    assert [act.text for act in split_acts(text)] == ["fast", "volatile"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("idk but i think it's faster", ["metacognitive", "assertion"]),
        ("no idea maybe the cache", ["metacognitive", "assertion"]),
        ("ram is faster idk what else", ["assertion", "metacognitive"]),
        ("its faster but im not sure", ["assertion", "metacognitive"]),
        ("ram is faster can i have a hint", ["assertion", "metacommunicative"]),
        ("ram is faster but what does volatile mean", ["assertion", "question"]),
        ("idk give me a hint", ["metacognitive", "metacommunicative"]),
        ("ok it needs power", ["short_response", "assertion"]),
        ("", []),
    ],
)
def test_a_mixed_turn_keeps_each_part(text, expected):
    assert kinds(text) == expected


PIECES = [
    "idk",
    "it's",
    "ram",
    "is",
    "and",
    "but",
    "what",
    "no",
    "hint",
    "really",
    "1.",
    "(",
    ")",
    "?",
    ",",
    "\n",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_acts_are_ordered_slices_of_the_turn(text):
    end = 0
    for act in split_acts(text):
        assert end <= act.start < act.end
        assert act.text == text[act.start : act.end]
        assert (intent_of(act) is None) == (act.kind in ("assertion", "question"))
        end = act.end


def test_a_relative_clause_with_been_is_not_cut_off():
    assert (
        len(split_acts("A process is a program with the memory and other resources it has been given.")) == 1
    )


def test_changing_the_acts_of_a_turn_does_not_change_the_next_reading_of_it():
    split_acts("It is faster. Hint please.").clear()
    assert len(split_acts("It is faster. Hint please.")) == 2


def test_the_command_prints_one_list_a_line():
    result = subprocess.run(
        [sys.executable, "-c", "from tutor.cli import main; main()", "acts"],
        input="I’m lost\n\nmaybe the cpu?\r\n".encode(),
        capture_output=True,
        check=True,
    )
    assert result.stdout.decode().splitlines() == [
        '[{"text": "I’m lost", "kind": "metacognitive"}]',
        "[]",
        '[{"text": "maybe the cpu?", "kind": "assertion"}]',
    ]


def test_every_example_of_a_remark_is_read_as_it_is_labelled():
    labelled = (line.split(": ", 1) for line in lines_of("remarks.txt"))
    misread = [
        text
        for label, table in labelled
        for text in rows(table)
        if label not in {intent_of(act) or meaning.SUBJECT for act in split_acts(text)}
    ]
    assert misread == []
