"""The words with which students talk to the tutor, and not about the subject.

Each list is described in `data/conversation.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("conversation")

FRAMING_WORDS = _DATA.words("framing_words")
ASKING_ABOUT_THE_TASK = _DATA.words("asking_about_the_task")
PROTESTING = _DATA.words("protesting")
OWNING_A_SLIP = _DATA.words("owning_a_slip")
SKIPPING_EVERYTHING = _DATA.words("skipping_everything")
ASKING = _DATA.words("asking")
ASKING_FOR_MEANING = _DATA.words("asking_for_meaning")
ASKING_FOR_MORE = _DATA.words("asking_for_more")
