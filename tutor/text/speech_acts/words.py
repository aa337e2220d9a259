"""A sentence as plain words: lower case, with contractions and chat spellings written out."""

import re
from dataclasses import dataclass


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
_WORD = re.compile(r"""\w+(?:(?:['’‘`´]|"(?=[tms]\b)|[-./]+|->|::)\w+)*""")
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
    """Lists with one entry a word. The words of one contraction share its span."""

    words: list[str]
    spans: list[tuple[int, int]]
    pauses: list[bool]
    """Whether a comma, a colon or a dash stands before the word."""
    bracketed: list[bool]
    asks: bool
    """Whether it ends in a question mark."""


def read_sentence(text: str, start: int, end: int) -> Sentence:
    """Intensifiers are left out, so that no pattern has to allow for them."""
    sentence = Sentence([], [], [], [], "?" in text[max(start, end - 3) : end])
    previous, depth, pause = start, 0, False
    for token in _WORD.finditer(text, start, end):
        gap = text[previous : token.start()]
        previous = token.end()
        if gap != " ":
            pause = pause or bool(_PAUSE.search(gap))
            depth = max(0, depth + sum(map(gap.count, "([{")) - sum(map(gap.count, ")]}")))
        typed = token[0].lower()
        if typed in _FILLERS:
            continue
        if typed == "its" and (pause or not sentence.words or sentence.words[-1] in _BEFORE_IT_IS):
            typed = "it's"
        for word in _written_out(typed):
            sentence.words.append(word)
            sentence.spans.append(token.span())
            sentence.pauses.append(pause)
            sentence.bracketed.append(depth > 0)
            pause = False
    return sentence


def _written_out(typed: str) -> tuple[str, ...]:
    if not typed.isalnum():
        typed = typed.translate(_APOSTROPHES)
        return _SPELLINGS.get(typed) or _SPELLINGS.get(typed.replace("'", ""), (typed,))
    if len(typed) > 3 and typed[-1] == typed[-2] == typed[-3]:
        typed = _DRAWN_OUT.sub(r"\1", typed)
    return _SPELLINGS.get(typed, (typed,))
