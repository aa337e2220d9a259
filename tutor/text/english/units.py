"""The names and symbols of units and of physical quantities.

Each list is described in `data/units.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("units")

METRIC_PREFIXES = _DATA.table("metric_prefixes")
METRIC_UNITS = _DATA.table("metric_units")
OTHER_UNITS = _DATA.table("other_units")
UNITS_THAT_ARE_WORDS = _DATA.words("units_that_are_words")
RARE_UNITS = _DATA.words("rare_units")
CURRENCIES = _DATA.words("currencies")
QUANTITY_SYMBOLS = _DATA.table("quantity_symbols")
_GREEK_NAMES = _DATA.table("greek_names")
GREEK_LETTERS = {name: letter for letter, names in _GREEK_NAMES.items() for name in names}
SUBSCRIPTS = _DATA.words("subscripts")
