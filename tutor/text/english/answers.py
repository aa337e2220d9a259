"""The words with which an answer is offered, hedged, denied or explained.

Each list is described in `data/answers.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("answers")

PADDING = _DATA.words("padding")
QUALIFYING = _DATA.words("qualifying")
