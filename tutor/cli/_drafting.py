"""The work of `tutor curriculum draft`."""

from collections.abc import Sequence
from pathlib import Path

import click

from tutor.authoring.drafting.asking import replies
from tutor.authoring.drafting.commission import from_chapter, title_of
from tutor.authoring.drafting.proposal import Batch
from tutor.authoring.drafting.reply import MAX_REPLY_LENGTH, refuse_useless
from tutor.authoring.drafting.request import request_to_copy
from tutor.authoring.drafting.script import annotated, drafted_course, remarks
from tutor.authoring.drafting.vetting import Vetter
from tutor.classroom.installation import open_installation
from tutor.classroom.language_model.clients import installed_client
from tutor.cli._progress import terminal_progress
from tutor.errors import InputError, TutorError
from tutor.files.corpus import bundled_files
from tutor.files.documents import MAX_DOCUMENT_BYTES, read_document
from tutor.files.source import decode, read_bytes
from tutor.llm.client import Client
from tutor.llm.errors import LlmError
from tutor.lsa.cache import space_of
from tutor.matchers.registry import create_matcher
from tutor.script.model import Settings


def draft_file(file: Path, questions: int, wants_request: bool, reply_files: Sequence[Path]) -> None:
    paragraphs = read_document(str(file), read_bytes(file, MAX_DOCUMENT_BYTES))
    commission = from_chapter(title_of(file.name), paragraphs, questions)
    pasted = [_reply_in(each) for each in reply_files]
    client = None if wants_request or pasted else _client()
    batches: list[Batch] = []
    failure = None
    with terminal_progress() as progress:
        if client or pasted:
            matcher = create_matcher(Settings().matcher_in_use, space_of(bundled_files().values(), ()))
            vetter = Vetter(commission, matcher, Settings(), progress)
        for text in pasted:
            request = request_to_copy(commission, batches)
            batches.append(vetter.batch(request.section if request else 0, text, batches))
        try:
            for section, text in replies(client, commission, batches, progress) if client else ():
                batches.append(vetter.batch(section, text, batches))
        except LlmError as error:
            failure = error
    for remark in filter(None, [commission.note, *remarks(batches)]):
        click.echo(f"Note: {remark}", err=True)
    request = request_to_copy(commission, batches)
    if wants_request:
        if not request:
            raise TutorError("Those replies hold every question. Leave out --request to print the script.")
        click.echo(request.to_copy.encode())
        return
    course = drafted_course(commission.title, batches)
    if not course.questions:
        raise failure or TutorError("No question that the model wrote passed the checks.")
    click.echo(annotated(course, batches).encode(), nl=False)
    more = " Add --request for the next request." if pasted and request else ""
    click.echo(f"Drafted {len(course.questions)} of {commission.wanted} questions.{more}", err=True)
    if failure:
        raise failure


def _client() -> Client:
    if client := installed_client(open_installation().database):
        return client
    raise TutorError(
        "No language model is connected. Set TUTOR_LLM_URL and TUTOR_LLM_MODEL, or use a chat assistant:"
        " print the request with --request, and give its reply with --reply."
    )


def _reply_in(file: Path) -> str:
    text = decode(str(file), read_bytes(file, 4 * MAX_REPLY_LENGTH))
    try:
        refuse_useless(text)
    except TutorError as error:
        raise InputError.at(str(file), None, str(error)) from None
    return text
