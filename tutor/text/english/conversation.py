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
INTENSIFIERS = _DATA.words("intensifiers")
ALSO_CONTENT = _DATA.words("also_content")
INTERJECTIONS = _DATA.words("interjections")
LESSONS = _DATA.words("lessons")
READINGS = _DATA.words("readings")
CATCHING_UP = _DATA.words("catching_up")
ASSENT = _DATA.words("assent")
REFUSAL = _DATA.words("refusal")
AROUND_CONSENT = _DATA.words("around_consent")
HESITATIONS = _DATA.words("hesitations")
_NEAR_SYNONYMS = _DATA.groups("near_synonyms")
NEAR_SYNONYMS = {word: group[0] for group in _NEAR_SYNONYMS for word in group}
DECLINING = _DATA.words("declining")
TRAILING_WORDS = _DATA.words("trailing_words")
TOPIC_OPENERS = _DATA.words("topic_openers")
INTERRUPTIONS = _DATA.words("interruptions")
AWAITING_MORE = _DATA.words("awaiting_more")
ABOUT_THE_DIALOGUE = _DATA.words("about_the_dialogue")
NEUTRAL_WORDS = _DATA.words("neutral_words")
BEFORE_A_QUESTION = _DATA.words("before_a_question")
ABOUT_ONESELF = _DATA.words("about_oneself")
WISHING = _DATA.words("wishing")
NOT_A_GUESS = _DATA.words("not_a_guess")
PROBING = _DATA.words("probing")
GRADING_WORDS = _DATA.words("grading_words")
BEFORE_A_NAME = _DATA.words("before_a_name")
