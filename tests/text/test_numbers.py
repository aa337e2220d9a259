import pytest

from tutor.text.normal import normalised
from tutor.text.numbers import Amount, unit_named


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("forty-six", "46"),
        ("two thousand three hundred and five", "2305"),
        ("one point five volts", "1.5 volts"),
        ("one and a half", "1.5"),
        ("two thirds", "2/3"),
        ("minus four", "-4"),
        ("minus one", "-1"),
        ("ten minus four", "10 minus 4"),
        ("1,5 V", "1.5 V"),
        ("0,125", "0.125"),
        ("3,14159", "3.14159"),
        ("1914,1918", "1914,1918"),
        ("1,500,000", "1500000"),
        ("1,2,3", "1,2,3"),
        ("3 × 10⁸", "3e8"),
        ("the one that is on", "the one that is on"),
        ("CO₂ doesn’t burn", "CO2 does not burn"),
        ("non-volatile", "nonvolatile"),
    ],
)
def test_a_text_is_normalised_to_one_way_of_writing(text, expected):
    assert normalised(text) == expected


def quantity(text):
    value, _, unit = text.partition(" ")
    return Amount(float(value), unit_named(unit))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1.5 V", "1500 mV", True),
        ("1.5 volts", "1.5", True),
        ("2 hours", "120 min", True),
        ("50 %", "0.5", True),
        ("9.8", "9.81", True),
        ("1.5 V", "1.5 mV", False),
        ("5 mM", "5 μM", False),
        ("5 mM", "5 mm", False),
        ("8 bits", "8 bytes", False),
        ("8", "8.4", False),
        ("1", "-1", False),
    ],
)
def test_quantities_are_compared_with_their_units(first, second, same):
    assert quantity(first).equals(quantity(second)) == quantity(second).equals(quantity(first)) == same
