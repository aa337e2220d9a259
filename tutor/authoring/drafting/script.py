"""Write the drafted parts that passed the checks as a curriculum script, for the command line."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from tutor.authoring.drafting.proposal import Batch, glossary_in, proposals_in
from tutor.script.ids import new_id
from tutor.script.model import Course, Topic
from tutor.script.yaml_io import dump_script

_ID_LINE = re.compile(r"^( *)- id: (\S+)$", re.MULTILINE)


def drafted_course(title: str, batches: Sequence[Batch]) -> Course:
    questions = tuple(each.question(each.sound_parts) for each in proposals_in(batches) if not each.doubt)
    name = new_id(title, (), "course")
    topic = Topic(id=name, title=title, questions=questions)
    return Course(course=name, title=title, glossary=glossary_in(batches), topics=(topic,))


def annotated(course: Course, batches: Sequence[Batch]) -> str:
    """Return YAML that is labelled model-written, with each idea's passage as a comment."""
    parts = (part for each in proposals_in(batches) for part in each.parts)
    passages = {part.target: part.passage for part in parts if part.passage}

    def with_passage(line: re.Match[str]) -> str:
        passage = "".join(filter(str.isprintable, " ".join(passages.get(line[2], "").split())))
        comment = textwrap.wrap(f"From: {passage}", 100) if passage else []
        return "".join(f"{line[1]}# {each}\n" for each in comment) + line[0]

    return (
        f"# Model-written. Read it before you publish it.\n{_ID_LINE.sub(with_passage, dump_script(course))}"
    )


def remarks(batches: Sequence[Batch]) -> Iterator[str]:
    """Yield a line for each thing that the script leaves out, or that its author should look at."""
    yield from (note for batch in batches for note in batch.notes)
    for proposal in proposals_in(batches):
        if proposal.doubt:
            yield f"Left out the question “{proposal.text}”, for one of its ideas. {proposal.doubt}"
            continue
        for part in proposal.parts:
            if part.doubt:
                yield f"{proposal.id}: left out the {part.role} “{part.text}” {part.doubt}"
            elif part.lesson:
                yield f"{proposal.id}: added the {part.role} “{part.text}” {part.lesson}"
        yield from (f"{proposal.id}: {each}" for each in (*proposal.advice, *proposal.still_misjudged))
