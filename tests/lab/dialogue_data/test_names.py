import pytest

from tutor.lab.dialogue_data.names import NameRemover

ROSTER = ["Díaz, José", "Will O'Neil", "Ram Patel-Shah", "王小明", "A. Li"]
remove = NameRemover(ROSTER, ["jose.diaz.1234", "S0012345", "8"], ["RAM is faster than a disk."])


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
        ("my name is ram", "my name is [name]"),
    ],
)
def test_names_addresses_and_ids_are_removed(text, expected):
    assert remove(text) == expected


@pytest.mark.parametrize(
    "text", ["RAM will lose it, and ram is a list of 8 bits", "the line is\nlinear", "", "a @ b", "5 at 2.5"]
)
def test_the_rest_of_an_answer_stays(text):
    assert remove(text) == text
