"""The grammar that a remark must fit before its meaning is weighed: negation, politeness and word order.

Students' answers use the same words as their requests, so words alone would take many for requests.
"""

import re
from collections.abc import Sequence

from tutor.text.english.grammar import AUXILIARIES, QUESTION_WORDS
from tutor.text.speech_acts.phrases import Intent
from tutor.text.speech_acts.words import vocabulary

FIRST_PERSON = vocabulary("i me my myself please")

_ALIKE = """
    hint hints clue clues hinting; tip tips pointer pointers nudge push prod steer suggestion suggestions
    advice guidance; help assistance assist helping aid support guide; skip skipping skipped bypass;
    leave drop ditch abandon park; answer answers solution solutions; tell telling told; give giving;
    reveal spoil spoiler spoilers; said wrote written typed mentioned stated; say write type mention;
    wrong incorrect mistaken; mistake error mistakes; right correct; part bit piece; move moving;
    marks points credit grade score mark; before earlier above previously ago; want wish;
    try trying attempt shot stab crack; another different new; question questions;
    simpler plain plainer easier clearer; rephrase reword clarify; little small tiny
    slight quick; nice great helpful useful handy appreciated; message messages reply response;
    can could may; maybe perhaps possibly; ok okay alright fine; ask asking asked; read reading;
    repeat repeating restate; like love appreciate; cost costs penalty penalised penalized
"""
_SYNONYMS = {word: group.split()[0] for group in _ALIKE.split(";") for word in group.split()}
_POLITE_NEGATION = re.compile(
    r"\b(?:(?:would|do) not (?:mind|say no to)|why (?:do |will |can )?not(?= (?:you|we|give|tell|skip))"
    r"|^(?:can|will|would) not(?= (?:i|you|we)\b))"
)
_NEGATING = vocabulary("not no never without stop quit enough refuse hold hate")
_FRESH_START = re.compile(r"(?:i (?:want|need|would)|give me|can (?:i|you|we)|let (?:me|us)|only|so)\b")
_SLIGHT = vocabulary("a an the some little maybe")
_OF_THE_SUBJECT = re.compile(
    r"(?:if|when|because|since|by|to|which|as|where) (?:it|we|you|they|there|that|this|the|many|doing)\b"
    r"|i (?:would|will) (?!like|hate|rather|prefer|be|not|never|pass|skip|try|have|give|take|do|keep|work)"
    r"|i (?:do not )?think (?:it|they)\b|.* because\b|the (?!.*(?:please|question|hint))"
    r"|what (?:you|we|they) |what is an? |(?:when|while|after) (?!i )"
)
_STATEMENT_OPENERS = vocabulary("it they there we you that this")
_COSTLY: frozenset[Intent] = frozenset({"skip", "tell", "hint"})
_ONLY_ASKED_FOR = _COSTLY | {"repeat", "why", "cost", "check"}
_NOT_FOR_NOW = re.compile(r"\b(?:cost|marks|free|count|later|before)\b|^what (?:happens|if)\b|^why \w+ i ")
"""A hint or a skip that is only spoken of is not asked for."""

# What a remark of each kind has in it. A negated word is written ~word, and matches only where that is given.
_MUST_HAVE: dict[Intent, str] = {
    "skip": r"""skip|simpler question|pass|next|move (?:on|along|ahead)|another(?! (?:go|try|chance))|else
        |leave|ahead|over this|forget|switch|change|end|following|out of|done with|enough ~of|stop|~(?:do
        |doing|answer) ~this""",
    "tell": r"""(?:tell|give|show|see|want|need|have|get|can|what|know|hear|explain
        |through) (?:\S+ )*answer|answer (?:please|it)|(?:tell|show) me(?! (?:question|my|about|more))
        |you (?:\S+ )?tell|reveal|say it$|(?:give|gave) (?:up|in)|give (?:me )?it(?: to me| away|$)|out
        |defeat|surrender|towel|solve|should i have|what it (?:is|was)|what is it$""",
    "hint": r"""(?:me|take) one$|tell me more$
        |hint|tip|help|hand|start|started|starting|begin|direction|track|narrow|lead|bone|letter
        |prompt|something to|should i think|~without (?:\S+ )?~(?:hint|help)|not (?:\S+ )*~without""",
    "persist": r"""~(?:skip|hint|tip|help|tell|answer|reveal|show|give|move ~on|next|another|end|done
        |finished|say|explain|repeat|leave)|try|myself|own|(?:have|another|it) go|guess|chance|stay
        |stick with|keep|carry on|later|hint (?:\S+ )?not|(?:save|skip) hint|me (?:work|answer|figure)
        |i (?:have got|can do|almost)""",
    "thinking": r"moment|second|minute|(?:need|me) (?:\S+ )?time|working|remember|bear|notes",
    "cost": r"""(?:i|help|answer|it|that|this) (?:\S+ )*(?:cost|free|count)|cost me
        |marks|graded|marked|scoring|skip|hint|give up""",
    "repeat": r"repeat|again|once more|question|~?(?:ask|said)",
    "clarify": r"""rephrase|simpler|simplify|slower
        |differently|way|explain|elaborate|specific|example|break
        |unclear|put (?:it|that)|~?(?:mean|want|ask|after|question|hint|getting)|(?:what
        |how) (?:\S+ )*(?:i|you|my|this)|what (?:now|next)""",
    "objection": r"""~?(?:said|tell|already|saying|answered|listening|read|count)|(?:did
        |have) (?:\S+ )*~?say|i put|see before|my (?:\S+ )?(?:answer|message)|ask|i am right|marks
        |me wrong|misunderstood|you made|~wrong|disagree|dispute|many times""",
    "why": r"""~?(?:why|what|which|where|how|show|tell|explain) (?:\S+ )*~?(?:wrong|mistake|right|fix
        |fixing|off|my)|wrong how|(?:which|what) part|^why (?:no|not|is that)$""",
    "check": r"enough|complete|ok|right|warmer|how did|more|else|left|many|all|marks|nearly|missing",
    "dont_know": r"""~(?:know|idea|hint|remember|answer|think|tell|understand|sure|get)|hard|difficult
        |confused|confusing|knew|blank|nothing|ideas|forgot""",
    "nothing_more": r"(?:is|was) my (?:\S+ )?answer$|nothing|~?(?:else|more)|all|best|that is it",
    "understood": r"helps|helped|hint|understand|(?:i|not) ~?(?:know|remember|see|get)|good",
    "thanks": r"thanks|like help",
    "frustration": r"~help|useless|stupid|sick|annoying|~bothered|~sense",
}  # fmt: skip


def merged(words: Sequence[str]) -> tuple[str, ...]:
    """The words, with one standing for each set of near synonyms."""
    return tuple(_SYNONYMS.get(word, word) for word in words)


def with_negation_marked(words: Sequence[str]) -> list[str]:
    """Puts ~ before each negated word. "I wouldn't mind a hint" and "can't we skip" negate nothing."""
    plain = [word for word in _POLITE_NEGATION.sub("can", " ".join(words)).split() if word not in _SLIGHT]
    marked, negated_from = [], None
    for at, word in enumerate(plain):
        if negated_from is not None and at > negated_from + 2 and _FRESH_START.match(" ".join(plain[at:])):
            negated_from = None
        marked.append(word if negated_from is None else f"~{word}")
        if word in _NEGATING and not (negated_from is not None and word == "enough"):
            negated_from = at if negated_from is None else None
    return marked


def is_personal(words: Sequence[str]) -> bool:
    """Whether the student speaks of themself, or puts something to the tutor."""
    opens_request = words[0] in AUXILIARIES | QUESTION_WORDS and not {"you", "we"}.isdisjoint(words[:3])
    return opens_request or not FIRST_PERSON.isdisjoint(words) or tuple(words[:2]) == ("let", "us")


def intents_fitting(words: Sequence[str]) -> set[Intent]:
    """The kinds of remark that these words have the form of."""
    if _OF_THE_SUBJECT.match(" ".join(words)):
        return set()
    marked = " ".join(with_negation_marked(words))
    fitting = {intent for intent, pattern in _MUST_HAVE.items() if re.search(_whole_words(pattern), marked)}
    is_statement = words[0] in _STATEMENT_OPENERS and not is_personal(words) and "should" not in words[:2]
    if is_statement:
        return fitting - _ONLY_ASKED_FOR
    return fitting - _COSTLY if _NOT_FOR_NOW.search(marked) else fitting


def _whole_words(pattern: str) -> str:
    return rf"(?<!\S)(?:{''.join(map(str.strip, pattern.splitlines()))})(?!\S)"
