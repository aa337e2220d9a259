"""Words that say too little about a topic to count as terms.

Each list is described in `data/stop_words.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("stop_words")

_BY_KIND = _DATA.table("by_kind")
STOP_WORDS = frozenset(word for words in _BY_KIND.values() for word in words)
