"""The words by which the sentences of a book or a question are told apart.

Each list is described in `data/prose.toml`.
"""

from tutor.text.english.data_file import DataFile
from tutor.text.english.grammar import REASON_CONJUNCTIONS, RESULT_CONNECTIVES

_DATA = DataFile("prose")

_OTHER_REASON_MARKERS = _DATA.words("other_reason_markers")
REASON_MARKERS = REASON_CONJUNCTIONS | RESULT_CONNECTIVES | _OTHER_REASON_MARKERS
REASON_STEMS = _DATA.words("reason_stems")
NOT_TERMS = _DATA.words("not_terms")
JUDGING_WORDS = _DATA.words("judging_words")
JUDGING_HEADS = _DATA.words("judging_heads")
NAMING_PHRASES = _DATA.words("naming_phrases")
CONTINUING_OPENERS = _DATA.words("continuing_openers")
SETTING_OPENERS = _DATA.words("setting_openers")
OPEN_LINE_ENDS = _DATA.words("open_line_ends")
OPENING_AN_ASIDE = _DATA.words("opening_an_aside")
SENTENCE_OPENERS = _DATA.words("sentence_openers")
