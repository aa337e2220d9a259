"""The set phrases of conversation, and the patterns that tell one kind of remark from another.

Each list is described in `data/remarks.toml`.
"""

from tutor.text.english.data_file import DataFile, lines_of

_DATA = DataFile("remarks")

QUESTION_TOPICS = _DATA.patterns("question_topics")
REQUIRED_WORDS = _DATA.patterns("required_words")
PHRASE_PARTS = _DATA.patterns("phrase_parts")
SET_PHRASES = lines_of("phrases.txt")
