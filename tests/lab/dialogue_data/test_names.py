import pytest

from tutor.lab.dialogue_data.names import NameRemover

ROSTER = ["Díaz, José", "Will O'Neil", "Ram Patel-Shah", "王小明", "A. Li"]
remove = NameRemover(
    ROSTER,
    ["jose.diaz.1234", "S0012345", "8", "night_owl", "0077120", "21 440-817", "0064"],
    ["RAM is faster than a disk."],
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jose and DIAZ told me", "[name] and [name] told me"),
        ("Jose\u0301 Díaz's idea", "[name]'s idea"),
        ("josediaz, oneil and O’Neil", "[name], [name] and [name]"),
        ("ask patel-shah or li", "ask [name] or [name]"),
        ("我是王小明。", "我是[name]。"),
        ("mail J.Diaz+x@uni.example.org.", "mail [email]."),
        ("someone [at] example.org", "[email]"),
        ("I am s0012345, or jose.diaz.1234", "I am [id], or [id]"),
        ("Will said so", "[name] said so"),
        ("will oneil said so", "[name] said so"),
        ("I’m ram", "I’m [name]"),
        ("my name is ram", "my name is [name]"),
        ("Jose'll know, and li’d agree", "[name]'ll know, and [name]’d agree"),
        ("S0012345-Jose Diaz", "[id]-[name]"),
        ("I am jose.diaz.1234.Thanks", "I am [id].Thanks"),
        ("id 77120, or 0077120", "id [id], or [id]"),
        ("21440817 or 21 440-817 or 21-440-817", "[id] or [id] or [id]"),
        ("write to kay99@gmail", "write to [email]"),
        (r"You said “night\_owl is k\_99@example.org”.", "You said “[id] is [email]”."),
        (r"You said “k99 \[at\] example.org”.", "You said “[email]”."),
    ],
)
def test_names_addresses_and_ids_are_removed(text, expected):
    assert remove(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "RAM will lose it, and ram is a list of 8 bits",
        "the line is\nlinear",
        "",
        "a @ b",
        "5 at 2.5",
        "64 bits, 177120 or 771200",
        "A@B",
    ],
)
def test_the_rest_of_an_answer_stays(text):
    assert remove(text) == text
