"""The closed word classes of English and its commonest verbs. They stand in for a tagger."""

from tutor.text.speech_acts.words import vocabulary

BE = vocabulary("am is are was were")
MODALS = vocabulary("can could will would should shall may might must")
AUXILIARIES = BE | MODALS | vocabulary("do does did has have had")
PRONOUNS = vocabulary("i you he she it we they there this")
DETERMINERS = vocabulary(
    "the a an this these those each every my your our their his her some all both any no"
)
QUESTION_WORDS = vocabulary("what why how when where who whom whose which")
PREPOSITIONS = vocabulary(
    """of to in on at by for from with without into onto through over under between about than as like per
    via across around against within inside towards"""
)
CONNECTIVES = vocabulary("and but so while whereas also plus however then therefore thus hence though yet")
SUBORDINATORS = QUESTION_WORDS | vocabulary(
    "if because since that unless until whether although once whenever after before whatever while cause"
)
"""Each opens a clause that needs a verb of its own."""
REPORTING = vocabulary(
    "think thought guess believe know knew say says said mean means suppose assume shows tells remember"
)

_REGULAR = vocabulary(
    """absorb accept add affect allocate allow appear ask become begin belong break bring build burn carry
    cause change check choose close come compare connect consist contain continue convert copy create
    decide decrease define delete depend describe determine disappear dissolve divide drop eat enable
    encrypt ensure erase evaporate execute exist fail fall fetch fill find finish fit flow follow forget
    get give go grow handle happen help hide hold improve include increase involve keep know last lead
    learn leave let live load look lose make manage mean melt move need occur open pass perform pick
    prevent produce protect provide pull push put reach read receive reduce refer release remain remember
    remove repeat replace represent require return rise run save say see seem send separate share show sit
    slow speed spin split start stay stop store take tell think translate travel try turn use vanish wait
    want wipe work write"""
)
BASE_VERBS = _REGULAR | vocabulary("be have do")


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2] not in "aeo" else f"{verb}s"


FINITE_VERBS = (
    AUXILIARIES
    | frozenset(map(_third_person, _REGULAR))
    | vocabulary("went got took gave came became grew fell ran chose knew saw ate")
)
