"""The closed word classes of English and its commonest verbs. They stand in for a part-of-speech tagger.

Each list is described in `data/grammar.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("grammar")

FINITE_BE = _DATA.words("finite_be")
_NON_FINITE_BE = _DATA.words("non_finite_be")
BE = FINITE_BE | _NON_FINITE_BE
_PASSIVE_GET = _DATA.words("passive_get")
PASSIVE_AUXILIARIES = BE | _PASSIVE_GET
DO = _DATA.words("do")
HAVE = _DATA.words("have")
POSSIBILITY_MODALS = _DATA.words("possibility_modals")
_OTHER_MODALS = _DATA.words("other_modals")
MODALS = POSSIBILITY_MODALS | _OTHER_MODALS
AUXILIARIES = FINITE_BE | MODALS | DO | HAVE

ARTICLES = _DATA.words("articles")
DEMONSTRATIVES = _DATA.words("demonstratives")
THIRD_PERSON_POSSESSIVES = _DATA.words("third_person_possessives")
_SPEAKERS_POSSESSIVES = _DATA.words("speakers_possessives")
POSSESSIVES = THIRD_PERSON_POSSESSIVES | _SPEAKERS_POSSESSIVES
QUANTIFIERS = _DATA.words("quantifiers")
DETERMINERS = ARTICLES | DEMONSTRATIVES | POSSESSIVES | QUANTIFIERS
NOUN_MARKERS = DETERMINERS - {"that"}
"""A noun phrase follows each of these. After "that", a verb or a whole clause is as likely."""

THIRD_PERSON_PRONOUNS = _DATA.words("third_person_pronouns")
SPEAKERS_PRONOUNS = _DATA.words("speakers_pronouns")
PRONOUNS = THIRD_PERSON_PRONOUNS | SPEAKERS_PRONOUNS | {"there", "this"}
"""Each of these is a whole subject by itself."""
RELATIVE_PRONOUNS = _DATA.words("relative_pronouns")
QUESTION_WORDS = _DATA.words("question_words")
QUESTION_OPENERS = QUESTION_WORDS | AUXILIARIES
PREPOSITIONS = _DATA.words("prepositions")

PLAIN_NEGATIONS = _DATA.words("plain_negations")
NEGATIVE_PRONOUNS = _DATA.words("negative_pronouns")
_OTHER_NEGATIONS = _DATA.words("other_negations")
NEGATIONS = PLAIN_NEGATIONS | NEGATIVE_PRONOUNS | _OTHER_NEGATIONS
NEAR_NEGATIONS = _DATA.words("near_negations")
YES_OR_NO = _DATA.words("yes_or_no")

RESULT_CONNECTIVES = _DATA.words("result_connectives")
_OTHER_CONNECTIVES = _DATA.words("other_connectives")
CONNECTIVES = RESULT_CONNECTIVES | _OTHER_CONNECTIVES
CONDITIONS = _DATA.words("conditions")
REASON_CONJUNCTIONS = _DATA.words("reason_conjunctions")
_OTHER_SUBORDINATORS = _DATA.words("other_subordinators")
SUBORDINATORS = QUESTION_WORDS | CONDITIONS | REASON_CONJUNCTIONS | _OTHER_SUBORDINATORS
"""Each of these opens a clause that needs a verb of its own."""
CLAUSE_JOINERS = _DATA.words("clause_joiners")
SENTENCE_ADVERBS = _DATA.words("sentence_adverbs")
ADVERBS_BEFORE_VERB = _DATA.words("adverbs_before_verb")

REPORTING_VERBS = _DATA.words("reporting_verbs")
_COMMON_VERBS = _DATA.words("common_verbs")
BASE_VERBS = _COMMON_VERBS | {"be", "have", "do"}
_FINITE_PASTS = _DATA.words("finite_pasts")
_OTHER_PASTS = _DATA.words("other_pasts")
IRREGULAR_PASTS = _FINITE_PASTS | _OTHER_PASTS


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2] not in "aeo" else f"{verb}s"


FINITE_VERBS = AUXILIARIES | frozenset(map(_third_person, _COMMON_VERBS)) | _FINITE_PASTS
PLURAL_AUXILIARIES = _DATA.words("plural_auxiliaries")
SINGULAR_AUXILIARIES = _DATA.words("singular_auxiliaries")
FIRST_PERSON = _DATA.words("first_person")
DEGREE_WORDS = _DATA.words("degree_words")
IRREGULAR_DEGREES = _DATA.words("irregular_degrees")
DEGREE_MODIFIERS = _DATA.words("degree_modifiers")
PARTICLES = _DATA.words("particles")
