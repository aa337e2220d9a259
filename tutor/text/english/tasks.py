"""The words with which a question says what sort of answer it wants.

Each list is described in `data/tasks.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("tasks")

WORD_FORMS = _DATA.words("word_forms")
ASKING_FOR_A_PERSON = _DATA.words("asking_for_a_person")
KINDS_OF_PERSON = _DATA.words("kinds_of_person")
KINDS_OF_NAME = _DATA.words("kinds_of_name")
ASKING_FOR_A_CHANGE = _DATA.words("asking_for_a_change")
ASKING_FOR_AN_OUTCOME = _DATA.words("asking_for_an_outcome")
TAKING_OFF = _DATA.words("taking_off")
MEASURES = _DATA.words("measures")
ASKING_FOR_EXPLANATION = _DATA.words("asking_for_explanation")
ASKING_FOR_NAME = _DATA.words("asking_for_name")
NAMEABLE = _DATA.words("nameable")
ASKING_FOR_AMOUNT = _DATA.words("asking_for_amount")
ASKING_FOR_FORMULA = _DATA.words("asking_for_formula")
AFTER_WHAT_IS_SOUGHT = _DATA.words("after_what_is_sought")
