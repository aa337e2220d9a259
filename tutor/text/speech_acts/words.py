"""A sentence as plain words: lower case, with contractions and chat spellings written out."""

import re
from dataclasses import dataclass
from functools import lru_cache


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _spellings() -> dict[str, tuple[str, ...]]:
    table = """
        idk dunno dk idek idfk idkk idunno=i do not know; idr=i do not remember; idc=i do not care
        idgi=i do not get it; ic=i see; im=i am; ive=i have; i'd=i would; i'll=i will; iam=i am
        cant cannot=can not; wont=will not; aint=am not; dint=did not; dnt dun dotn donot=do not
        lets=let us; lemme=let me; gimme=give me; wanna=want to; gonna=going to; gotcha=got it
        u=you; ur=your; wat wut wht=what; pls plz plse=please; thx ty thanx thank=thanks
        cuz coz bc bcs becuase becasue=because; abt=about; nvm nevermind=never mind
        it's=it is; thats=that is; theres=there is; theyre=they are; youre=you are; we're=we are
        whats=what is; whys=why is; hows=how is; wheres=where is; whos=who is; whered=where did
    """
    spellings = {}
    for row in re.split(r"[;\n]", table.strip()):
        typed, meant = row.split("=")
        spellings.update(dict.fromkeys(typed.split(), tuple(meant.split())))
    for verb in vocabulary("do does did is are was were has have had could would should"):
        spellings[f"{verb}nt"] = (verb, "not")
    for word in vocabulary("know hint skip repeat please answer question understand remember idea help what"):
        for at in range(1, len(word)):
            doubled, swapped = word[: at + 1] + word[at:], word[: at - 1] + word[at] + word[at - 1]
            spellings.update(dict.fromkeys([doubled, swapped + word[at + 1 :]], (word,)))
    return spellings


_SPELLINGS = _spellings()
_WORD = re.compile(r"""(\w+(?:(?:['’‘`´]|"(?=[tms]\b)|[-./]+|->|::)\w+)*)""")
_APOSTROPHES = str.maketrans(dict.fromkeys('’‘`´"', "'"))
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_PAUSE = re.compile(r"[,:]\s|,$|\s[-–]+\s|—")
# Elsewhere "its" is taken for the possessive.
_BEFORE_IT_IS = vocabulary("think guess know idea sure because but maybe so if when ok yes no since")
_FILLERS = vocabulary(
    """really just honestly actually quite even totally completely absolutely literally truly simply
    seriously kinda sorta entirely exactly fully kindly genuinely definitely basically still tbh"""
)


@dataclass(frozen=True, slots=True)
class Sentence:
    """Lists with one entry a word."""

    words: list[str]
    places: list[int]
    """The word's index in `pieces`. The words of one contraction share it."""
    pauses: list[bool]
    """Whether a comma, a colon or a dash stands before the word."""
    pieces: list[str]
    """The sentence as typed: the gap before the first word, that word, the next gap, and so on."""
    bracketed: set[int]
    """The words that stand in brackets."""
    asks: bool
    """Whether it ends in a question mark."""


def read_sentence(text: str) -> Sentence:
    """Intensifiers are left out, so that no pattern has to allow for them."""
    pieces = _WORD.split(text)
    words: list[str] = []
    places: list[int] = []
    pauses: list[bool] = []
    bracketed = set()
    depth, pause = 0, False
    for place in range(1, len(pieces), 2):
        if pieces[place - 1] != " ":
            pausing, deeper = _read_gap(pieces[place - 1])
            pause, depth = pause or pausing, max(0, depth + deeper)
        written = _written_out(pieces[place])
        if written == ("its",) and (pause or not words or words[-1] in _BEFORE_IT_IS):
            written = ("it", "is")
        for word in written:
            if depth:
                bracketed.add(len(words))
            words.append(word)
            places.append(place)
            pauses.append(pause)
            pause = False
    return Sentence(words, places, pauses, pieces, bracketed, "?" in text[-3:])


@lru_cache(maxsize=1024)
def _read_gap(gap: str) -> tuple[bool, int]:
    """Whether it makes a pause, and how many more brackets it opens than it closes."""
    return bool(_PAUSE.search(gap)), sum(map(gap.count, "([{")) - sum(map(gap.count, ")]}"))


@lru_cache(maxsize=50_000)
def _written_out(typed: str) -> tuple[str, ...]:
    typed = typed.lower().translate(_APOSTROPHES)
    if typed in _FILLERS:
        return ()
    if len(typed) > 3 and typed[-1] == typed[-2] == typed[-3]:
        typed = _DRAWN_OUT.sub(r"\1", typed)
    return _SPELLINGS.get(typed) or _SPELLINGS.get(typed.replace("'", ""), (typed,))
