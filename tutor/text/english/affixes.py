"""Words that look alike because they are built to contrast: hypotonic and hypertonic, nitrite and nitrate."""

from itertools import permutations

_PREFIXES = """
    hypo hyper iso; endo exo ecto meso; inter intra extra; micro macro
    milli micro nano kilo mega giga tera centi
    homo hetero; mono di tri tetra poly bi uni multi; pre post; in ex; im ex; in out; in de; en de; a de
    up down; over under
    sub super; pro anti; pro eu; ab ad; af ef; con di; auto hetero; ana cata; an cat; max min
    im e; ex im; con de; ac de; intro extro; pro meta ana telo inter; sym anti; syn ant"""
_SUFFIXES = "ite ate ide; ane ene yne; ose ase; ous ic; philic phobic; ful less; er ee; or ee; genesis lysis"
_DENIALS = ("un", "non", "in", "im", "ir", "il", "dis", "de", "anti", "a", "an", "mis")
_SHORTEST_ROOT = 3
_SHORTEST_DENIED_ROOT = 4
# In these the prefix denies nothing.
_NOT_DENIED = (
    *("inside", "input", "inform", "intake", "invalu", "inflam", "inhabit", "inland", "insight", "instanc"),
    *("income", "indeed", "infield", "inline", "intend", "intens", "invest", "import", "impress", "improv"),
    *(
        "impart",
        "implant",
        "display",
        "dissolv",
        "discover",
        "disclos",
        "diseas",
        "dispos",
        "distanc",
        "design",
    ),
    *("defin", "depart", "detail", "deliver", "denot", "depend", "delimit", "detest", "device", "default"),
    *("around", "across", "along", "apart", "ahead", "aside", "amount", "await", "arise", "alive", "alike"),
    *(
        "aloud",
        "amass",
        "avoid",
        "acute",
        "another",
        "unless",
        "until",
        "union",
        "asleep",
        "awake",
        "afloat",
        "inward",
        "inborn",
        "incas",
    ),
)


def _pairs(table: str) -> list[tuple[str, str]]:
    groups = table.replace("\n", ";").split(";")
    return [pair for group in groups for pair in permutations(group.split(), 2)]


_PREFIX_PAIRS, _SUFFIX_PAIRS = _pairs(_PREFIXES), _pairs(_SUFFIXES)


def contrasting_forms(word: str) -> set[str]:
    """What the word becomes when an affix is changed for a rival one. Not all of these are words."""
    forms = {
        rival + word[len(prefix) :]
        for prefix, rival in _PREFIX_PAIRS
        if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_ROOT
    }
    singular = word.removesuffix("s")
    return forms | {
        form[: -len(suffix)] + rival + word[len(form) :]
        for form in (word, singular)
        for suffix, rival in _SUFFIX_PAIRS
        if form.endswith(suffix) and len(form) - len(suffix) >= _SHORTEST_ROOT
    }


def denied_forms(word: str) -> set[str]:
    """The word with a prefix that denies it, and without the one that it has. Not all of these are words."""
    forms = {prefix + word for prefix in _DENIALS if len(word) >= _SHORTEST_DENIED_ROOT}
    forms = {form for form in forms if not form.startswith(_NOT_DENIED)}
    if not word.startswith(_NOT_DENIED):
        roots = (word[len(prefix) :] for prefix in _DENIALS if word.startswith(prefix))
        forms |= {root for root in roots if len(root) >= _SHORTEST_DENIED_ROOT}
    return forms
