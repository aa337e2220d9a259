"""`tutor acts`: show how turns are split into speech acts."""

import json

import click


@click.command("acts")
def command() -> None:
    """Split each line of stdin into speech acts.

    Prints one JSON list of {"text", "kind"} for each line. The kinds are assertion, question,
    metacognitive, metacommunicative and short_response.

    \b
    Example:
      echo "idk but i think it's faster" | tutor acts
    """
    from tutor.text.speech_acts import split_acts

    for line in click.open_file("-", encoding="utf-8-sig", errors="replace"):
        acts = [{"text": act.text, "kind": act.kind} for act in split_acts(line)]
        click.echo(json.dumps(acts, ensure_ascii=False))
