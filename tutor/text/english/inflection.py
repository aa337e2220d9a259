"""The irregular forms of words, and the adjectives that have degrees.

Each list is described in `data/inflection.toml`.
"""

from tutor.text.english.data_file import DataFile

_DATA = DataFile("inflection")

_IRREGULAR_FORMS = _DATA.groups("irregular_forms")
BASE_FORMS = {form: base for base, *forms in _IRREGULAR_FORMS for form in forms}
GRADED_ADJECTIVES = _DATA.words("graded_adjectives")
ADJECTIVE_OF_QUANTITY = {
    noun: adjective for adjective, *nouns in _DATA.groups("quantities") for noun in nouns
}
NOT_DEGREES = _DATA.words("not_degrees")
PLURAL_ENDINGS = _DATA.table("plural_endings")
PREDICATE_ENDINGS = _DATA.words("predicate_endings")
