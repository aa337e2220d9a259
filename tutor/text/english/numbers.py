"""The words for numbers, fractions, multiples and months.

Each list is described in `data/numbers.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("numbers")

MULTIPLES = _DATA.patterns("multiples")
