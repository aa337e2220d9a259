"""The words with which an answer is offered, hedged, denied or explained.

Each list is described in `data/answers.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("answers")

PADDING = _DATA.words("padding")
QUALIFYING = _DATA.words("qualifying")
LEAD_INS = _DATA.words("lead_ins")
RUN_ON_OPENERS = _DATA.words("run_on_openers")
RELATIVE_CLAUSE_VERBS = _DATA.words("relative_clause_verbs")
HEDGES = _DATA.words("hedges")
PREDICATE_OPENERS = _DATA.words("predicate_openers")
GIVING_EVIDENCE = _DATA.words("giving_evidence")
FRAMING_A_KEY = _DATA.words("framing_a_key")
NEVER_IN_A_NAME = _DATA.words("never_in_a_name")
JOINING_ITEMS = _DATA.words("joining_items")
EXCLUDING = _DATA.words("excluding")
EXCEPTING = _DATA.words("excepting")
FREE_CHOICE = _DATA.words("free_choice")
UNIVERSALS = _DATA.words("universals")
BEFORE_AN_EXCEPTION = _DATA.words("before_an_exception")
AROUND_A_NAME = _DATA.words("around_a_name")
CHOOSING = _DATA.words("choosing")
RENAMING = _DATA.words("renaming")
POINTING_AWAY = _DATA.words("pointing_away")
EXPLAINING = _DATA.words("explaining")
DESCRIBING = _DATA.words("describing")
BETWEEN_NEGATION_AND_NAME = _DATA.words("between_negation_and_name")
_CATEGORIES = _DATA.words("categories")
CATEGORIES = _CATEGORIES | {f"{each}s" for each in _CATEGORIES}
BETWEEN_GUESSES = _DATA.words("between_guesses")
BEFORE_WORKING = _DATA.words("before_working")
BEFORE_A_RESULT = _DATA.words("before_a_result")
LABELLING_A_RESULT = _DATA.words("labelling_a_result")
OPENING_AN_EXPLANATION = _DATA.words("opening_an_explanation")
EXPLAINED_SUBJECTS = _DATA.words("explained_subjects")
