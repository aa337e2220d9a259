"""`tutor chat`: a dialogue in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.errors import InputError, TutorError

if TYPE_CHECKING:
    from tutor.dialogue.state import Reply


@click.command("chat")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--question", "question_id", required=True, metavar="ID", help="The question to be tutored on.")
@click.option("--matcher", metavar="NAME", help="The matcher, if not the course's or the default one.")
@click.option("--json", "as_json", is_flag=True, help="Print each reply as one line of JSON.")
def command(file: Path, question_id: str, matcher: str | None, as_json: bool) -> None:
    """Be tutored on one question of a script. Nothing is stored.

    Each line of stdin is a turn. You can also say "hint", "skip" or "repeat", or ask what a word means.
    Before it skips or gives an idea away, the tutor asks, and "yes" agrees.
    The command ends with the summary, or when stdin does.

    \b
    Example:
      tutor chat curriculum/computer-literacy.yaml --question why-ram
    """
    from tutor.classroom.conversation import Conversation
    from tutor.classroom.points import percent

    conversation = Conversation(question_id, file, matcher)
    _show(conversation.reply, as_json)
    stdin = click.open_file("-", encoding="utf-8-sig", errors="replace")
    number = 0
    while not conversation.reply.done:
        if stdin.isatty():
            click.echo("> ", nl=False, err=True)
        line, number = stdin.readline(), number + 1
        if not line:
            break
        try:
            conversation.say(line.rstrip("\r\n"))
        except TutorError as error:
            if not stdin.isatty():
                raise InputError.at("stdin", number, str(error)) from error
            click.echo(str(error), err=True)
        else:
            _show(conversation.reply, as_json)
    if not as_json:
        click.echo(f"{'Grade' if conversation.reply.done else 'Grade so far'}: {percent(conversation.grade)}")


def _show(reply: "Reply", as_json: bool) -> None:
    if as_json:
        click.echo(reply.model_dump_json(exclude={"rule", "reason"}))
        return

    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    if console.is_terminal:
        console.print(Markdown(reply.text), "", sep="")
    else:
        click.echo(f"{reply.text}\n")
