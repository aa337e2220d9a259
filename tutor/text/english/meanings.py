"""Open-class words, grouped by the part that their meaning plays in a claim.

Each list is described in `data/meanings.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("meanings")

ABSENCES = _DATA.words("absences")
_OTHER_PRIVATIVES = _DATA.words("other_privatives")
PRIVATIVES = ABSENCES | _OTHER_PRIVATIVES
PREVENTING = _DATA.words("preventing")
NEGATING_PAIRS = _DATA.words("negating_pairs")
NOT_WHAT_IS_NEGATED = _DATA.words("not_what_is_negated")
LIGHT_CONTENT = _DATA.words("light_content")
ROLE_MARKERS = _DATA.table("role_markers")
ROLELESS_PREPOSITIONS = _DATA.words("roleless_prepositions")
_PHRASAL_VERBS = _DATA.table("phrasal_verbs")
PHRASAL_VERBS = {particle: frozenset(verbs) for particle, verbs in _PHRASAL_VERBS.items()}
SYMMETRIC_RELATIONS = _DATA.words("symmetric_relations")
SEQUENCE_ADVERBS = _DATA.words("sequence_adverbs")
CAUSAL_WORDS = _DATA.words("causal_words")
CHANGE_VERBS = _DATA.words("change_verbs")
STATE_PARTICIPLES = _DATA.words("state_participles")
VAGUE_NOUNS = _DATA.words("vague_nouns")
PLACEHOLDERS = _DATA.words("placeholders")
CAUSATIVES = _DATA.words("causatives")
NOT_WORTH_A_GAP = _DATA.words("not_worth_a_gap")
COMPARING = _DATA.words("comparing")
COMPARATIVE_STEMS = _DATA.words("comparative_stems")
