"""The tutor's own phrases. What it says about the subject comes from the script."""

import re
from collections.abc import Sequence
from zlib import crc32

from tutor.assessment.checkers.example import has_example
from tutor.assessment.checkers.notation import without_markup
from tutor.assessment.checkers.wordings import choice_in
from tutor.dialogue.overlap import sentences
from tutor.dialogue.rubric_text import without_rubric_text
from tutor.text.english.frequency import is_english

PHRASES: dict[str, tuple[str, ...]] = {
    # Feedback
    "right": ("Right.", "Yes.", "Good.", "Exactly.", "That's right."),
    "barely right": ("Okay, I'll count that.", "That counts."),
    "found earlier": ("You did, and I missed it. Sorry: it counts now.",),
    "misread": ("I misread your earlier answer, so it costs you nothing.",),
    "pasted": ("That is copied from the course's own text, so it earns nothing.",),
    "marked right": ("Your instructor has credited an earlier answer of yours.",),
    "marked wrong": ("Your instructor did not accept an earlier answer, so that idea is open again.",),
    "several right": ("Good, that covers several points.", "Yes, you have several of the ideas there."),
    "all right": ("Excellent, that is a complete answer.", "Very good. You have covered it all."),
    "recalled": ("Yes, you remembered that.", "Good, that has stuck."),
    "mixed": ("Part of that is right.", "You have some of it."),
    "wrong": ("No, that isn't right.", "No, that's not how it works.", "Actually, no."),
    "wrong words": ("No, “{words}” isn't right.", "I'm afraid “{words}” is wrong."),
    "suspected": ("I may be misreading you, but that sounds like a common mistake.",),
    "wrong part": ("But “{words}” isn't right.", "But look again at “{words}”. That part is wrong."),
    "but": ("One part needs fixing, though.", "There is one mistake, though."),
    "wrong answer": ("No, that isn't it.", "That isn't the answer."),
    "nearly": ("Not quite.", "Not yet."),
    "read as": ("I read that as ${formula}$.",),
    "not it": ("Not quite.", "That isn't quite what I'm after."),
    "off target": (
        "I don't see what I'm looking for there yet.",
        "I'm after a different point.",
        "That isn't what I had in mind.",
    ),
    "partial": ("You're on the right track.", "That's a start.", "You're getting there."),
    "right part": ("Yes, that's part of it.", "Good, that much is right."),
    "unsure": ("I can't tell yet whether you have it.", "I need a bit more to go on."),
    "right side": ("I agree.", "I think so too."),
    "already covered": ("I think you've covered that already.", "I think we have that one already."),
    "already told": ("Yes, that is the point we went over.", "Yes, that's what we just saw."),
    "echo": ("Those are my words, and I'd like to hear yours.", "That repeats what I said."),
    "gibberish": ("I couldn't make sense of that.", "I don't know those words, so check the spelling."),
    "no shame": ("That's okay.", "No problem.", "That's fine.", "Not to worry."),
    "go ahead": ("All right, over to you.", "Okay, it's all yours."),
    "sympathy": ("I know this can be frustrating.", "Sorry that this is hard going."),
    "hello": ("Hello.",),
    "welcome": ("You're welcome.",),
    "no hurry": ("Take your time.",),
    "more to it": ("There's more to it, though.", "We aren't quite there yet."),
    "okay": ("Okay.", "All right."),
    # Handing the turn back
    "pump": ("What else?", "What else can you add?", "What more can you say?", "What else matters here?"),
    "last pump": ("There is one more idea. What could it be?", "One piece is still missing. What else?"),
    "retry": ("What else comes to mind?", "How else might you answer?"),
    "reason": ("And why is that?", "Now, what is the reason?"),
    "rest": ("What is the rest of the answer?", "What else belongs in the answer?"),
    "rethink": ("With that in mind, how would you answer?", "So how would you answer the question now?"),
    "say more": ("Can you put it another way, or add a detail?", "Can you spell that out for me?"),
    "other claim": ("You also said “{words}”, and I can't count that yet.",),
    "how it fits": ("How does your example fit? Say what makes it one.",),
    "mend": ("Can you have another go?", "Can you put that right?"),
    "main answer": ("So what is your answer to the main question?",),
    "why": ("Why do you think so?", "What is your reason?"),
    "back to cue": (
        "Going back to my hint, what do you think?",
        "So how would you answer my last question?",
    ),
    "back to prompt": ("Back to my question.",),
    "back to question": (
        "Now, how would you answer the main question?",
        "So what would you say to the question?",
    ),
    "invite": ("Even a guess is a good start. What do you think?", "How would you put it in your own words?"),
    "your view": ("What do you think?", "What would you say?"),
    "english": ("I can only follow English, I'm afraid. Could you say that in English?",),
    "slip": ("Did you mean “{meant}” rather than “{typed}”?",),
    "forgiven": ("I have read it that way.",),
    # Leading in to a move
    "hint": ("Here's a hint.", "This may help.", "Try this."),
    "new idea": (
        "Let's look at another part.",
        "Now for another idea.",
        "Here's something else to think about.",
    ),
    "second hint": ("Let's come at it another way.", "Here's another angle."),
    "prompt": ("Let's narrow it down.", "Let's make it easier.", "Here's a smaller step."),
    "no more hints": ("Any more would give it away, so try a guess, or ask for the answer.",),
    "tell": ("Here's the idea.", "Let me explain.", "Here is what I was after."),
    "no guessing": ("Rather than have you guess, let me explain.",),
    "remember": ("Remember:",),
    "cost of passage": ("Telling you would {cost}.",),
    "cost of tell": ("Explaining would {cost}.",),
    "cost of skip-idea": ("What you skip earns no credit.",),
    "cost of skip-question": (
        "If we leave this question, the ideas that you have not covered earn no credit.",
    ),
    "cost of hint": ("Help can cost some credit.",),
    "no costs": ("Nothing here is graded, so help costs you nothing.",),
    "offer passage": ("Do you want me to tell you before you answer?",),
    "offer tell": ("Shall I explain it?",),
    "offer skip-idea": ("Do you want to skip this part?",),
    "offer skip-question": ("Do you want to skip the question?",),
    "offer hint": ("Would you like a hint?",),
    "offer dispute": ("I can be wrong, though. Shall I send what you wrote to your instructor to check?",),
    "disputed": ("I've sent it. If your instructor agrees with you, your grade will be put right.",),
    "already disputed": ("Your instructor already has it to check.",),
    "show your instructor": ("I can be wrong, so if you still think it should count, ask your instructor.",),
    "looked again": ("I've read your answers again, and I can't find anything more to credit in them.",),
    "stands by": (
        "I see that you stand by your answer, and saying so costs you nothing.",
        "I hear that you think it should count.",
    ),
    "counted already": ("What you said did count, but I can't find a further idea in it.",),
    "nothing said": ("I haven't had an answer from you on this question yet.",),
    "nothing wrong": ("I didn't find anything wrong in your last answer.",),
    "you said": ("The trouble is with “{words}”.",),
    "no more to say": ("I can't say more about that without giving the idea away.",),
    "it counted": ("Your last answer counted.",),
    "it did not count": ("I can't count your last answer as it stands.",),
    "few turns left": ("We have time for only {count} more answers on this question.",),
    "why misconception": ("It is a common belief, but a mistaken one.",),
    "why contradiction": ("As I read it, that goes against one of the ideas that I'm looking for.",),
    "why wrong answer": (
        "It doesn't agree with the answer that I have, and saying how would give that away.",
    ),
    "why incomplete": ("As it stands, it doesn't say enough of what I'm looking for to count.",),
    "why unmatched": ("As far as I can tell, it isn't one of the ideas that I'm looking for.",),
    "costs": (
        "An idea earns {unaided:.0%} if you find it yourself, {hint:.0%} after a hint, {prompt:.0%} after a "
        "closer prompt and {told:.0%} if I explain it. One that you skip earns nothing.",
    ),
    "declined": ("Okay, let's carry on.", "All right, let's keep at it."),
    "no correction": ("That is a common belief, but it is mistaken.",),
    "skip idea": ("We'll leave that one.", "Let's move on, then."),
    "skip question": ("We'll leave this question.",),
    "out of turns": ("We have spent a good while on this one, so let's wrap up.",),
    "summary": ("To sum up:", "Putting it together:", "Here is the whole picture:"),
    "bare summary": ("So the answer is:",),
    "summed up": ("That completes this question.",),
    "repeat": ("The question is:",),
    "repeat cue": ("And I just asked:",),
    "clarify": (
        "I'm looking for {ideas}, in your own words. A sentence is enough to start.",
        "Tell me any one thing that you know about it. I'm after {ideas}.",
    ),
    "clarify cue": ("I'm asking about just one piece of the answer, and a few words will do.",),
    "clarify rest": ("You have given part of the answer, and I'm after the rest, in your own words.",),
    "standing": ("You have {found} of the {total} ideas so far.",),
    "standing told": ("I have explained {count} for you.",),
    "one idea": ("I'm looking for just one idea.",),
    "no answer": (
        "I don't have an answer to “{asked}?” in the course material, so look it up or ask your instructor.",
        "You ask “{asked}?”, and I don't have an answer: I only know this course. Your instructor may know.",
    ),
    "about tutor": ("I'm a computer program, here to help you work through this question.",),
    "about course": ("I don't know how your course is run, so that's one for your instructor.",),
    "about purpose": ("It's part of your course, and working it out yourself is what makes it stick.",),
    "about spelling": ("Spell it as best you can.",),
    "about form": ("Give it as fully as you can, and I'll tell you if I need anything more.",),
    "about aim": (
        "To say what I'm after would be a hint. If you have something in mind, try it on me.",
        "I can't point you to it without giving a hint, but do try what you have in mind.",
    ),
    "about step": (
        "You ask “{asked}?” Try it, and I'll check what you get.",
        "“{asked}?” is for you to decide. Try it, and tell me what you get.",
    ),
    "about guess": (
        "You ask “{asked}?” Put that as an answer if you think so, and I'll check it.",
        "“{asked}?” sounds like an idea of yours. Put that as an answer, and I'll check it.",
    ),
    "about method": (
        "Choosing how to go about it is part of the question, so I'd rather not just tell you.",
        "I'd like you to find the way yourself, but you needn't do it unaided.",
    ),
    "about task": (
        "“{asked}?” is worth asking, and it's part of what I'd like you to work out.",
        "If I answered “{asked}?”, I'd be doing part of the question for you.",
    ),
    "about my words": (
        "Sorry that {term} wasn't clear. The course gives me no other way to put it.",
        "I have no plainer words for {term}, I'm afraid. Your instructor could explain it.",
    ),
    "about word": (
        "The course has no definition of {term}. You can look it up, which costs you nothing.",
        "I have no definition of {term} in this course, but you're free to look it up.",
    ),
    "probe": (
        "A yes or no to “{asked}?” would be a clue, so I haven't counted it as a guess. "
        "If it is your answer, give the name alone.",
        "I can't answer “{asked}?” without giving a clue, and asking has cost you nothing. "
        "If you mean it as your answer, give the name alone.",
    ),
    "no example": ("An example would give part of the answer away.",),
    "no reading": ("I have no reading on this to show you. A hint would cost less than an explanation.",),
    "proposed": (
        "You ask “{asked}?” If you think so, say it as a statement and I'll check it.",
        "I'd rather you told me. If you think so, say it as a statement and I'll check it.",
    ),
    "withheld": (
        "That's the very thing I'd like you to work out.",
        "If I told you that, I'd be answering the question for you.",
    ),
    "again": ("I'm sorry to repeat myself.", "I can only say the same again.", "This is as it was before."),
}

GENTLE: dict[str, tuple[str, ...]] = {
    "wrong": ("Good try, though that isn't how it works.", "Not quite, but this one is tricky."),
    "wrong words": ("Good try, though “{words}” isn't right.",),
    "wrong answer": ("Good try, though that isn't it.",),
    "wrong part": ("It's worth another look at “{words}”, though.",),
    "but": ("One part is worth another look.",),
    "not it": ("Good try. I have something else in mind.",),
    "off target": ("Thanks for having a go. I'm after a different point.",),
    "no shame": ("That's okay, we'll work it out together.", "No problem, we can take it step by step."),
    "echo": ("I'd love to hear that in your own words.",),
    "gibberish": ("Sorry, I couldn't quite read that.",),
}

STOCK_SENTENCES = tuple(
    sentence
    for table in (PHRASES, GENTLE)
    for phrases in table.values()
    for each in phrases
    for sentence in sentences(each)
)
LONGEST_QUOTE = 100

_MARKUP = re.compile(r"[\\`*_\[\]<>$&~|]")


def phrase(key: str, *, gentle: bool, variety: str, turn: int) -> str:
    """Return one way of saying a phrase. Each turn takes the next way, from a start that `variety` fixes."""
    options = (GENTLE.get(key) if gentle else None) or PHRASES[key]
    return options[(crc32(f"{variety} {key}".encode()) + turn) % len(options)]


def plain(text: str) -> str:
    """Return text on one line that Markdown will show as it stands."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def quoted(words: str) -> str:
    """Return a student's words, safe to put in a reply."""
    words = words.rstrip(" .!?")
    return plain(words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE].rsplit(" ", 1)[0] + "…")


def as_markdown(wording: str) -> str:
    """Return an expectation's wording as Markdown.

    It is plain text unless its author put code or maths in it.
    """
    return wording if "`" in wording or wording.count("$") > 1 else plain(without_markup(wording))


def listed(items: Sequence[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def as_sentence(wording: str) -> str:
    """Return an expectation's wording as a sentence that the tutor can say to a student."""
    wording = without_rubric_text(wording)
    if choice := choice_in(wording):
        wording = f"These are all good answers: {listed(choice[1])}"
    elif wording.startswith("Any ") and has_example(wording):
        wording = f"The example can be any {wording[4:]}"
    text = as_markdown(wording).strip()
    first = text.split(" ", 1)[0]
    # A short word on its own may be a symbol, and bb is not Bb.
    if (
        first.isalpha()
        and first.islower()
        and len(first) > 1
        and (first != text.rstrip(".") or (is_english(first) and len(first) > 2))
    ):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "!", "?")) else f"{text}."
