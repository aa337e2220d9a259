"""Remarks that are not about the subject, and what the student wants by each.

A remark is a phrase from the table below, or any run of conversational words that holds a cue such as
"hint". One word of subject matter makes it a statement: "it can help the CPU skip reads".
"""

import re
from typing import Literal, NamedTuple

from tutor.text.act import Kind
from tutor.text.speech_acts.grammar import AUXILIARIES, CONNECTIVES, DETERMINERS, PRONOUNS, QUESTION_WORDS
from tutor.text.speech_acts.words import Sentence, vocabulary

Intent = Literal[
    "dont_know", "nothing_more", "understood", "thinking",
    "repeat", "clarify", "hint", "skip", "tell", "check", "objection",
    "yes", "no", "greeting", "thanks", "acknowledgement",
]  # fmt: skip

KINDS: dict[Intent, Kind] = {
    **dict.fromkeys(("dont_know", "nothing_more", "understood", "thinking"), "metacognitive"),
    **dict.fromkeys(("repeat", "clarify", "hint", "skip", "tell", "check", "objection"), "metacommunicative"),
    **dict.fromkeys(("yes", "no", "greeting", "thanks", "acknowledgement"), "short_response"),
}  # fmt: skip

Reach = Literal["topic", "lead", "alone"]
"""What may follow a phrase: its topic ("I forgot what RAM is"), a new act ("ok it is faster"), or nothing."""

_ASK = r"(?:(?:can|could|would|will|may) (?:you|i|we) (?:please |maybe )?|let us |i (?:want|would like) to )?"
_ME = r"(?:(?:i|we) (?:am |are |was |were |have |had |feel |got |am getting )?)"
_SO = r"(?:so |very |too |a bit |a little |a little bit |kind of |sort of |pretty |super |all |that |100 )*"
_KNOW = r"(?:kn\w{1,3}|kow|no|now|rem\w+r|recall|und\w+|follow|see)"
_LOST = r"(?:lost|confused|stuck|stumped|unsure|uncertain|clueless|puzzled|baffled|blanking|struggling)"
_HINT = r"(?:a |an |another |some |one |the |any |more |little |small |bigger |better |next )*(?:hints?|clues?|help)"

_PHRASES: list[tuple[Intent, Reach, str]] = [
    ("clarify", "lead", rf"(?:i )?do not (?:{_KNOW}|get) (?:the|your|this|that) (?:question|hint)"),
    ("clarify", "lead", r"i (?:do not \w+|am not sure) what (?:you (?:mean|are asking|want)|the question)"),
    ("nothing_more", "lead", r"(?:that|this) is (?:about )?(?:all|everything) (?:that )?(?:i|for now)\b[a-z ]*?"
        r"(?:know|got|have|remember|think of|say)|i (?:can not think of|have) (?:anything|nothing) (?:else|more)"),
    ("nothing_more", "alone", r"that is (?:about )?(?:all|it|everything)|nothing (?:else|more)|(?:i am )?"
        r"(?:done|finished)"),
    ("dont_know", "topic", rf"(?:i|we) (?:do|did|can|could) not (?:seem to )?(?:{_KNOW}|figure|think of)"),
    ("dont_know", "topic", r"(?:i )?(?:do|can) not get(?= (?:it|this|that|what|why|how)\b)|i do not get"),
    ("dont_know", "topic", r"(?:do|can) not (?:kn\w{1,3}|rem\w+r|recall|understand)|i not (?:know|understand)"),
    ("dont_know", "topic", r"i do not think i (?:know|understand|get|remember|follow)"),
    ("dont_know", "topic", rf"{_ME}?(?:do not have |not |got )*(?:no|a|any|zero|the \w+est) (?:\w+ing )?"
        r"(?:idea|ideas|clue)(?<!^a clue)(?<!^any clue)"),
    ("dont_know", "topic", rf"{_ME}?not {_SO}(?:sure|certain|confident|following|familiar)"),
    ("dont_know", "topic", rf"{_ME}{_SO}(?:{_LOST}|(?:bad|terrible|not good|no good) at|having trouble|drawing a)"),
    ("dont_know", "topic", rf"{_ME}(?:always |keep )?(?:forg[eo]t\w*|(?:never|not|did not) (?:yet )?"
        r"(?:heard|learn\w*|stud\w+|cover\w*|understood|read|taught)|(?:mix|get) \w+ (?:up|confused|mixed))"),
    ("dont_know", "topic", r"never heard of|i (?:know|remember|understand) nothing"),
    ("dont_know", "alone", rf"{_SO}(?:confus\w+|unsure|stumped|clueless)|forgot|beats me|who knows|i got nothing"
        rf"|(?:this|that)(?: one| question| topic| stuff)? is {_SO}(?:hard|difficult|confusing|tough|tricky|beyond me)"
        r"|(?:this|that|it) (?:does not make(?: any| much)?|makes no) sense|my (?:mind|brain|head) \w+(?: \w+)?"
        r"|(?:it )?(?:slipped my mind|escapes me)|(?:this|that|it) (?:is|went) over my head|you lost me|too hard"),
    ("understood", "lead", r"(?:now )?i (?:see|understand|get it|got it|remember) now|now i (?:see|understand|"
        r"get it|remember|know)|(?:that|this|it) makes (?:more |perfect )?sense"),
    ("understood", "alone", r"(?:i think )?i (?:see|understand|understood|get|got|know|knew|remember)|got it"
        r"|makes sense|understood|(?:that|this) (?:helps|helped|is clear\w*|is easy)|i was wrong|my (?:bad|mistake)"),
    ("thinking", "lead", r"let me (?:think|see|try)|(?:hold|hang) on|give me a (?:sec|second|minute|moment)"),
    ("thinking", "alone", r"i (?:am thinking|need to think|am guessing|guessed)"),
    ("tell", "lead", rf"(?:i )?give up|{_ASK}(?:tell|give|show|reveal|say|see|have|get|i want|i need)(?: me| us)? "
        r"(?:the |what the )?(?:right |correct )?(?:answers?|solution)(?: is)?"),
    ("tell", "alone", rf"{_ASK}(?:tell|show) me|you tell me|what is (?:it|the (?:right |correct )?answer)|answer"),
    ("hint", "topic", rf"{_ASK}(?:give me|i need|i want|i would like|i could use|(?<=i )(?:have|get)) {_HINT}"),
    ("hint", "topic", rf"{_ASK}help me|any (?:hints?|clues?)|(?:a )?hints?(?= on| about| for)"),
    ("hint", "lead", r"(?:hint|help) please"),
    ("skip", "lead", r"(?:(?:can|could|may) (?:we|i)|let us|i (?:want|would like) to) (?:please )?(?:skip|move on)"),
    ("skip", "alone", r"(?:i (?:will )?)?pass|next|move on|i do not (?:care|want to)|(?:i )?quit|stop|leave me alone"),
    ("repeat", "lead", r"(?:can|could|would|will) you (?:please )?(?:repeat|say (?:that|it) again)"),
    ("repeat", "alone", r"pardon|come again|one more time|what (?:was|is) (?:the|your) question|what was that"
        r"|what did you (?:say|ask)|say what|i (?:missed|did not catch) (?:that|it|the question)|excuse me"),
    ("clarify", "alone", r"what|huh|eh|wdym|meaning|how so|like what|such as|what do you (?:mean|want)"
        r"|what does (?:that|this|it|the question) mean|what are you (?:asking|looking for|talking about)|slow down"
        r"|(?:can you )?(?:say|put|ask) (?:that|it|this) (?:another way|differently|in a different way)"),
    ("check", "alone", r"(?:is|was|am) (?:that|this|it|i|my answer) (?:right|correct|wrong|ok|okay|enough|close|it)"
        r"|(?:are we|am i) (?:\w+ )?(?:done|finished)|how am i doing|how many (?:more|questions)\b.*|did i get it"),
    ("objection", "lead", r"that is what i (?:said|meant|wrote|typed)|i already (?:said|told you|answered)"),
    ("objection", "alone", r"i (?:said|told you|answered|gave you)|(?:i think )?i (?:was|am|got it) right"
        r"|you (?:already )?(?:are wrong|asked|said|are not listening)|same (?:answer )?as (?:above|before)"
        r"|(?:this|that) is (?:so )?(?:boring|stupid|dumb|annoying)"),
    ("yes", "lead", r"yes|yeah|yep|yup|yea|yah|yeh"),
    ("yes", "alone", r"true|correct|right|sure|of course|certainly|indeed|i (?:think|guess|believe|suppose) so"
        r"|(?:i )?agreed?|uh huh|uh-huh|mhm|(?:it|they) (?:is|does|can|will|would|do|are)(?! not)"),
    ("no", "lead", r"nope|nah|naw"),
    ("no", "alone", r"no(?: way)?|false|never|not(?: at all)?|i do not think so|i think not|i disagree"
        r"|(?:probably|of course|maybe) not|(?:it|they) (?:is|does|can|will|would|do|are) not"),
    ("greeting", "lead", r"(?:hello|hi|hey|hiya|howdy|good (?:morning|afternoon|evening))(?: there| tutor)?(?! world)"),
    ("greeting", "alone", r"yo|bye|goodbye|good night|see you|how are you|greetings|sup"),
    ("thanks", "lead", r"(?:many )?thanks(?! to)(?: you)?(?: so much| a lot| very much| for \w+ \w+)?|cheers"),
    ("acknowledgement", "lead", r"ok|okay|okey|kk|alright|oh|ah|aha|ahh|ohh|hm+|um+|uh+|erm|ugh|oops|wow|lol"
        r"|lmao|(?:ha){2,}|sorry|sigh|omg"),
    ("acknowledgement", "alone", r"k|cool|great|nice|good|fine|all right|awesome|perfect|maybe|perhaps|probably"
        r"|possibly|well|wait|whatever|meh|yay|interesting|fair enough|sounds good|never mind|no (?:problem|worries)"
        r"|i guess|i think|go on|go ahead|continue|(?:i am )?ready|let us (?:go|start|begin)|noted|please|will do"),
]  # fmt: skip
_PATTERNS = [(intent, reach, re.compile(rf"(?:{pattern})(?!\S)")) for intent, reach, pattern in _PHRASES]
_ANY_PHRASE = re.compile("|".join(pattern.pattern for _, _, pattern in _PATTERNS))

_CUES: list[tuple[Intent, frozenset[str]]] = [
    ("skip", vocabulary("skip skipping")),
    ("hint", vocabulary("hint hints clue clues help tip nudge")),
    ("repeat", vocabulary("repeat again restate")),
    (
        "clarify",
        vocabulary("rephrase reword clarify explain elaborate simpler simply example specific unclear"),
    ),
    ("tell", vocabulary("answer answers")),
    ("skip", vocabulary("next another different other else move")),
    (
        "dont_know",
        vocabulary("know understand remember idea confused confusing confuses blank hard difficult"),
    ),
]
_SMALL_WORDS = vocabulary(
    """i me my you your we us it this that the a an one to of on for with about at all not so too very much more
    please now then yet here anymore either sure sorry though anything any some bit little lot well again
    rest else what how why where question questions answer part thing stuff mean means say said out up already
    right honest be really lol ok okay sir thanks anyway by want like do"""
).union(AUXILIARIES)
_CONVERSATIONAL = _SMALL_WORDS.union(
    *(cues for _, cues in _CUES),
    vocabulary(
        """give get got need tell show let go going try ask asking put in way words time last previous first
        maybe possible rather prefer use could small quick something topic problem ahead onto from and just
        better further make easier main original see there no start kind think wish"""
    ),
)
_PERSONAL = vocabulary("i me my we us please question")
_PLAIN_CUES = vocabulary("skip hint hints clue help repeat again rephrase reword clarify explain elaborate")
_WANTING = vocabulary("tell give show say what please want need can could")
_STRUGGLING = vocabulary("not no wish would confused confusing confuses blank hard difficult")
_TOPIC_STARTS = QUESTION_WORDS | vocabulary("about if whether of on with by between anything much enough")
_GUESS_STARTS = vocabulary("maybe perhaps probably possibly because something")
_INTERRUPTIONS = vocabulary("i can could give hint that not no what let thanks please")
_LONGEST_REMARK = 24


class Remark(NamedTuple):
    intent: Intent
    end: int
    """The index of the first word after it."""


def remark_at(sentence: Sentence, start: int) -> Remark | None:
    """The remark that begins at this word, if any."""
    words = sentence.words
    while start + 1 < len(words) and (words[start] in CONNECTIVES or words[start] in ("please", "well")):
        start += 1
    stop = _next_break(sentence, start)
    phrase = " ".join(words[start : min(stop, start + _LONGEST_REMARK)])
    if _ANY_PHRASE.match(phrase):
        for intent, reach, pattern in _PATTERNS:
            if found := pattern.match(phrase):
                end = _extent(sentence, reach, start + found[0].count(" ") + 1, stop, found[0])
                if end is not None:
                    return Remark(intent, end)
    cued = _cued_intent(words[start:stop])
    return Remark(cued, stop) if cued else None


def interrupts(sentence: Sentence, at: int) -> bool:
    """Whether a remark breaks into a statement here, as in "it is faster idk what else"."""
    words = sentence.words
    marked = sentence.pauses[at] or words[at] in CONNECTIVES
    if not marked and (words[at] not in _INTERRUPTIONS or words[at - 1] in _NEEDS_MORE):
        return False
    remark = remark_at(sentence, at)
    if remark is None or KINDS[remark.intent] == "short_response":
        return remark is not None and remark.intent == "thanks"
    personal = not _PERSONAL.isdisjoint(words[at : remark.end]) or "hint" in words[at : remark.end]
    if remark.intent == "dont_know":
        return personal or words[at + (words[at] in CONNECTIVES)] in ("not", "no")
    return personal or words[at : at + 2] in (["can", "you"], ["could", "you"]) or (marked and sentence.asks)


_NEEDS_MORE = AUXILIARIES | QUESTION_WORDS | vocabulary("i you we it they if because that since as to the a")


def _next_break(sentence: Sentence, start: int) -> int:
    words = sentence.words
    limit = min(len(words), start + _LONGEST_REMARK)
    for at in range(start + 1, limit):
        if sentence.pauses[at] or words[at] == "but":
            return at
    return limit


def _extent(sentence: Sentence, reach: Reach, end: int, stop: int, phrase: str) -> int | None:
    """Where a remark ends, given where its phrase does; None if the phrase only begins a statement."""
    words = sentence.words
    tail = words[end:stop]
    if not tail or _is_padding(tail, reach, phrase):
        return stop
    if reach == "alone":
        repeated = set(tail) == {phrase}
        return stop if repeated else end if phrase in ("no", "wait") and tail[0] in ("i", "wait") else None
    if reach == "topic" and (tail[0] in _TOPIC_STARTS or not _starts_afresh(tail, phrase)):
        return next((at for at in range(end + 1, stop) if _turns_away(words, at)), stop)
    return end + 2 if tail[:2] == ["for", "sure"] else end


def _is_padding(tail: list[str], reach: Reach, phrase: str) -> bool:
    if not _SMALL_WORDS.issuperset(tail):
        return False
    if " " in phrase:
        return reach != "alone" or tail[0] not in AUXILIARIES
    # After one word such as "ok" or "next", the rest may be a remark of its own: "ok what do you mean".
    return len(tail) <= 3 and {"what", "why", "how", "answer", "again", "sure"}.isdisjoint(tail)


def _starts_afresh(tail: list[str], phrase: str) -> bool:
    """After "I don't know", "the cache" is a guess; after "I don't understand" it is the topic."""
    if tail[0] in _GUESS_STARTS or tail[0] in CONNECTIVES or tail[:2] == ["for", "sure"]:
        return True
    if tail[0] in PRONOUNS - {"this"} or tail[0] in AUXILIARIES or _cued_intent(tail):
        return True
    if tail[0] == "this" or (tail[0] in DETERMINERS and tail[1:2] in (["difference"], ["meaning"], ["word"])):
        return False
    return phrase.endswith(("know", "idea", "clue", "sure")) and not _SMALL_WORDS.issuperset(tail[:2])


def _turns_away(words: list[str], at: int) -> bool:
    pair = " ".join(words[at : at + 2])
    return words[at] in ("maybe", "probably") or pair in ("i think", "i guess", "can you", "can i", "give me")


def _cued_intent(words: list[str]) -> Intent | None:
    if not _CONVERSATIONAL.issuperset(words):
        return None
    personal = not _PERSONAL.isdisjoint(words)
    addressed = words[0] in AUXILIARIES and words[1:2] == ["you"]
    if not (personal or addressed):
        request = words[0] not in PRONOUNS | AUXILIARIES and words[0] not in ("to", "by", "that")
        if not request or _PLAIN_CUES.isdisjoint(words):
            return None
    intent = next((intent for intent, cues in _CUES if not cues.isdisjoint(words)), None)
    if intent == "tell" and _WANTING.isdisjoint(words):
        return "nothing_more"  # "That is my answer."
    return "understood" if intent == "dont_know" and _STRUGGLING.isdisjoint(words) else intent
