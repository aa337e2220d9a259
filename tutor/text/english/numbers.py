"""The words for numbers, fractions, multiples and months.

Each list is described in `data/numbers.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("numbers")

MULTIPLES = _DATA.patterns("multiples")
_UP_TO_19 = _DATA.sequence("up_to_19")
_TENS = _DATA.sequence("tens")
_ORDINALS = _DATA.sequence("ordinals")
SCALES = _DATA.values("scales")
_OTHER_DENOMINATORS = _DATA.values("other_denominators")
EVERYDAY_FRACTIONS = _DATA.words("everyday_fractions")
MONTHS = _DATA.words("months")
ROUGHLY = _DATA.words("roughly")
LIMITING = _DATA.words("limiting")
ASKING_FOR_A_LIMIT = _DATA.words("asking_for_a_limit")

UP_TO_19 = {word: value for value, word in enumerate(_UP_TO_19)}
TENS = {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS, 1)}
DENOMINATORS = {word: value for word, value in ORDINALS.items() if value > 2} | _OTHER_DENOMINATORS
