"""The set phrases of conversation, as patterns over the plain words of `words.py`."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, cast

Intent = Literal[
    "dont_know", "nothing_more", "understood", "thinking", "persist",
    "repeat", "clarify", "hint", "skip", "tell", "check", "objection", "why", "cost", "frustration",
    "yes", "no", "greeting", "thanks", "acknowledgement",
]  # fmt: skip

Reach = Literal["topic", "lead", "alone"]
"""What may follow a phrase: its topic ("I forgot what RAM is"), a new act ("ok it is faster"), or nothing."""

_PARTS = {
    "ASK": r"(?:(?:can|could|would|will|may) (?:you|i|we) (?:please |maybe )?|let us |<I_WANT> )?",
    "I_WANT": r"i (?:want|would like) to",
    "GIVE": r"(?:tell|give|show|reveal|say|see|have|get|i want|i need)(?: me| us)?",
    "ME": r"(?:(?:i|we) (?:am |are |was |were |have |had |feel |got |am getting )?)",
    "SO": r"(?:(?:so|very|too|a bit|a little|a little bit|kind of|sort of|pretty|super|all|that|100) )*",
    "KNOW": r"(?:kn\w{1,3}|kow|no|now|rem\w+r|recall|und\w+|follow|see)",
    "LOST": r"(?:lost|confused|stuck|stumped|unsure|uncertain|clueless|puzzled|baffled|blanking|struggling"
    r"|shaky|rusty)",
    "HINT": r"(?:(?:an?|another|some|one|the|any|more|little|small|big\w*|next) )*(?:hints?|clues?|help)",
    "THIS": r"(?:this|that)(?: one| question| topic| stuff)?",
    "DOES": r"(?:it|they) (?:is|does|can|will|would|do|are)",
}

# Intent, reach and pattern. The first row that fits decides.
_TABLE = r"""
clarify lead         (?:i )?do not (?:<KNOW>|get) (?:the|your|this|that) (?:question|hint)
clarify lead         i (?:do not \w+|am not sure) what (?:you (?:mean|are asking|want)|the question)
clarify alone        i do not (?:understand|get|follow) what you said
nothing_more lead    <THIS> is (?:about )?(?:all|everything) (?:that )?i (?:\w+ )?(?:know|got|have|remember)
nothing_more lead    i (?:can not think of|have) (?:anything|nothing) (?:else|more)
nothing_more alone   that is (?:about )?(?:all|it|everything)(?: i can think of)?|nothing (?:else|more)
nothing_more alone   (?:i think )?(?:i am )?(?:done|finished)
nothing_more alone   (?:i think )?(?:i (?:have )?(?:covered|said)|that covers) (?:everything|it all)
dont_know topic      (?:i|we) (?:do|did|can|could) not (?:seem to )?(?:<KNOW>|figure|think of)
dont_know topic      (?:i )?(?:do|can) not get(?= (?:it|this|that|what|why|how)\b)|i do not get
dont_know topic      do not (?:kn\w{1,3}|rem\w+r|recall|understand)|i not (?:know|understand)
dont_know topic      i do not think i (?:know|understand|get|remember|follow)
dont_know topic      <ME>?(?:do not have |not |got )*(?:no|zero|the \w+est) (?:\w+ing )?(?:ideas?|clue)
dont_know topic      <ME>?(?:do not have|not|not got|not have) (?:a|any) (?:idea|clue)
dont_know topic      <ME>?not <SO>(?:sure|certain|confident|following|familiar)
dont_know topic      <ME><SO>(?:<LOST>|(?:having )?trouble|drawing a)
dont_know topic      <ME><SO>(?:bad|terrible|not <SO>good|no good) at
dont_know topic      <ME>(?:never|not|did not) (?:yet )?(?:heard|learn\w*|stud\w+|cover\w*|understood|read)
dont_know topic      <ME>(?:always |keep )?(?:forg[eo]t\w*|(?:mix|get) \w+ (?:up|confused|mixed))
dont_know topic      never heard of|i (?:know|remember|understand) nothing|i wish i \w+
dont_know alone      <SO>(?:confus\w+|unsure|stumped|clueless)|forgot|beats me|who knows|i got nothing
dont_know alone      <THIS> is <SO>(?:hard|difficult|confusing|tough|tricky|beyond me|new to me)
dont_know alone      (?:this|that|it) (?:does not make(?: any| much)?|makes no) sense|too hard
dont_know alone      my (?:mind|brain|head) \w+(?: \w+)?|(?:it )?(?:slipped my mind|escapes me)|you lost me
dont_know alone      (?:this|that|it) (?:is|went) (?:over my head|on the tip of my tongue)
dont_know alone      (?:i )?(?:can|could) not (?:tell|say|remember|recall)|i used to (?:know|remember)
dont_know alone      how (?:should|would|am) i (?:supposed to )?know
understood lead      (?:now )?i (?:see|understand|get it|got it|remember) now
understood lead      now i (?:see|understand|get it|remember|know)
understood lead      (?:that|this|it) makes (?:more |perfect )?sense
understood alone     (?:i think )?i (?:see|understand|understood|get|got|know|knew|remember)|got it
understood alone     makes sense|understood|<THIS> (?:helps|helped|explains|is clear\w*|is easy|rings a bell)
understood alone     i was wrong|my (?:bad|mistake)
thinking lead        let me (?:think|see|try)|(?:hold|hang) on|(?:give me|wait) a (?:sec|second|minute|moment)
thinking alone       (?:a|one) sec|i (?:am thinking|need to think|am guessing|guessed)
thinking alone       <ASK>(?:i will )?(?:come back|finish|continue|do this)(?: to)?(?: this| it| that)? later
thinking alone       <ASK>take a break|i (?:need|have|got) to (?:go|leave)|brb
tell lead            (?:i )?give up
tell lead            <ASK><GIVE> (?:the |what the )?(?:right |correct )?(?:answers?|solution)(?: is)?
tell alone           <ASK>(?:tell|show) me(?! more)|you tell me|what is (?:the (?:\w+t )?answer|it)|answer
hint topic           <ASK>(?:give me|i need|i want|i would like|i could use|(?<=i )(?:have|get)) <HINT>
hint topic           <ASK>(?:help|point) me|any (?:hints?|clues?|tips)|(?:a )?hints?(?= on| about| for)
hint lead            (?:hint|help) please
hint alone           <ASK>tell me more
skip lead            (?:(?:can|could|may) (?:we|i)|let us|<I_WANT>) (?:please )?(?:skip|move on)
skip alone           (?:i (?:will )?)?pass|next|move on|leave me alone
skip alone           <ASK>(?:i )?(?:quit|stop)
repeat lead          (?:can|could|would|will) you (?:please )?(?:repeat|say (?:that|it) again)
repeat alone         pardon|come again|one more time|what (?:was|is) (?:the|your) question|what was that
repeat alone         what did you (?:say|ask)|say what|i (?:missed|did not catch) (?:that|it|the question)
repeat alone         where (?:were|are) we|excuse me|<ASK>(?:go back|start over)
clarify alone        (?:wait )?what|huh|eh|wdym|meaning|how so|like what|such as
clarify alone        what do you (?:mean|want)(?: by that| me to \w+)?
clarify alone        what does (?:that|this|it|the question) mean
clarify alone        what are you (?:asking|looking for|talking about)|slow down
check alone          (?:is|was|am) (?:that|this|it|i|my answer) (?:right|correct|wrong|ok|okay|enough|close)
check alone          (?:are we|am i) (?:\w+ )?(?:done|finished)|how am i doing|is that (?:it|all)
check alone          how many (?:more|questions|ideas)(?: ideas| \w+)?(?: left| to go)?|did i get it
check alone          what (?:am i missing|(?:did|have) i miss(?:ed)?|(?:else )?is (?:left|missing))
check alone          (?:can|may) i (?:go|leave)(?= now|$)|what else (?:is there|do you want)
objection lead       that is what i (?:said|meant|wrote|typed)|i already (?:said|told you|answered)
objection alone      i (?:said|told you|answered|gave you)|(?:i think )?i (?:was|am|got it) right
objection alone      you (?:already )?(?:are wrong|asked|said|are not listening)
objection alone      same (?:answer )?as (?:above|before)|are you sure|you (?:do|did) not understand me
objection alone      (?:but |well )?(?:that|it) is what (?:happen\w+|the \w+ (?:says|said))
objection alone      <THIS> is (?:not fair|unfair)|why (?:did|do) i lose (?:marks|points|credit)
cost alone           what (?:do|will|would) i lose
why alone            why|how come
why alone            (?:why|how) (?:is|was|am) (?:that|this|it|i|my (?:\w+ )?answer) (?:wrong|not right)
frustration alone    (?:<THIS> is|you are) <SO>(?:boring|stupid|dumb|annoying|useless|pointless|frustrating)
frustration alone    i hate (?:<THIS>|you)|i do not (?:care|want to)|i am <SO>(?:bored|tired|annoyed)
frustration alone    <THIS> is (?:a waste of time|taking forever)
frustration alone    you are (?:an? |the )(?:bad|terrible|awful|useless|stupid|worst|rubbish) \w+
frustration alone    wtf|ffs|argh|shut up|(?:<THIS>|you) sucks?|what the (?:hell|heck|fuck)|fuck(?: \w+)?
yes lead             yes|yeah|yep|yup|yea|yah|yeh|ya
yes alone            true|correct|right|sure|of course|certainly|indeed|i (?:think|guess|believe|suppose) so
yes alone            (?:i )?agreed?|uh huh|uh-huh|mhm+|<DOES>(?! not)
no lead              nope|nah|naw
no alone             no(?: way)?|false|never|not(?: at all)?|i do not think so|i think not|i disagree
no alone             (?:probably|of course|maybe) not|<DOES> not
greeting lead        (?:hello|hi|hey|hiya|howdy)(?: there| tutor)?(?! world)
greeting lead        good (?:morning|afternoon|evening)
greeting alone       yo|bye|goodbye|good night|see (?:you|ya)|how are you|greetings|sup
thanks lead          (?:many )?thanks(?! to)(?: you)?(?: so much| a lot| very much| for \w+ \w+)?|cheers
acknowledgement lead ok|okay|okey|okie?|kk|alright|oh|ah|aha|ahh|ohh|hm+|mm-?hm|um+|uh+|erm
acknowledgement lead (?:ha){2,}|sorry|sigh|omg|ugh|oops|wow|lol|lmao
acknowledgement alone k|cool|great|nice|good|fine|all (?:right|good)|awesome|perfect|maybe|perhaps|probably
acknowledgement alone well|wait|whatever|meh|yay|interesting|fair enough|sounds good|never mind|possibly
acknowledgement alone i (?:have )?(?:did|done|read) the (?:reading|chapter|homework)
acknowledgement alone no (?:problem|worries)|i guess|i think|go on|go ahead|continue|(?:i am )?ready
acknowledgement alone let us (?:go|start|begin)|noted|please|will do|(?:that was a )?typo
"""


def _read(row: str) -> tuple[Intent, Reach, str]:
    intent, reach, pattern = row.split(maxsplit=2)
    for name, part in _PARTS.items():
        pattern = pattern.replace(f"<{name}>", part)
    return cast(Intent, intent), cast(Reach, reach), pattern


_ROWS = [_read(row) for row in _TABLE.strip().splitlines()]
_WHOLE_WORDS = r"(?:{})(?!\S)"
_ANY_PHRASE = re.compile(_WHOLE_WORDS.format("|".join(pattern for _, _, pattern in _ROWS)))


def phrases_opening(text: str) -> Iterable[tuple[Intent, Reach, str]]:
    """The phrases that the text begins with, in the table's order."""
    if not _ANY_PHRASE.match(text):
        return ()
    return ((intent, reach, found[0]) for intent, reach, match in _compiled() if (found := match(text)))


@cache
def _compiled() -> list[tuple[Intent, Reach, Callable[[str], re.Match[str] | None]]]:
    return [(intent, reach, re.compile(_WHOLE_WORDS.format(words)).match) for intent, reach, words in _ROWS]
