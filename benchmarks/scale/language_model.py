"""Drafting and judging with a language model. A stand-in on loopback replies at once."""

import json
import os
from io import BytesIO

from benchmarks.scale.bench import STUDIO, Site, expect, offered_form
from benchmarks.scale.inputs import plain_sentences, question_on, write_csv
from tests.stand_in_model import StandInModel, literal_grading
from tutor.authoring.drafts import draft_of


def _drafter(chapter, sentence):
    """Replies with a question whose ideas quote the request's section. Its other parts are any sentences."""

    def idea(passage):
        hint, prompt = ({"text": question_on(sentence()), "answer": "word"} for _ in range(2))
        parts = {"hints": [hint], "prompts": [prompt], "explanation": sentence(), "samples": [sentence()]}
        return {"passage": passage, "kind": "claim", "wordings": [passage, sentence()], **parts}

    def question(passages):
        wrong = {"claim": sentence(), "correction": sentence(), "samples": [sentence()]}
        parts = {"misconceptions": [wrong], "near_misses": [], "summary": sentence()}
        return {"question": question_on(sentence()), "ideas": list(map(idea, passages)), **parts}

    def reply(request):
        passages = [each for each in plain_sentences(request["messages"][1]["content"]) if each in chapter]
        return json.dumps({"questions": [question(passages[:3])], "glossary": []})

    return reply


def drafting(bench):
    """A stand-in endpoint drafts 2 and 20 questions from 20 and 200 KB, and judges 20 and 200 answers"""
    model, count = StandInModel(), 2 * bench.times
    os.environ.update(model.environment)
    text = bench.material.book(20_000 * bench.times)
    model.always(_drafter(text, bench.material.sentences().pop))
    (chapter := bench.folder / "chapter.txt").write_text(text, "utf-8")
    bench.command("`tutor curriculum draft`", "curriculum", "draft", chapter, "--questions", str(count))

    site = Site(script := bench.material.script(1))
    client = site.browser(site.teacher)
    form = {"action": "ask", "count": count, "file": (BytesIO(chapter.read_bytes()), chapter.name)}
    page = bench.request("Page: send the chapter", client.post, f"{STUDIO}/drafting", data=form).location
    bench.jobs("Job: ask, and check the replies", site)
    bench.pages(client, {"Page: the draft": page})
    address, fields = offered_form(client.get(page), "form:has([value=accept])")
    fields["action"] = "accept"
    bench.request("Page: accept it", client.post, address, data=fields)
    site.session.expire_all()
    expect(len(draft_of(site.session, site.course).questions) == 1 + count, "every question is accepted")

    model.always(literal_grading)
    rows = [("q0", text) for text in bench.material.answers(0, 10 * count)]
    table = write_csv(bench.folder / "answers.csv", ["question_id", "answer"], rows)
    bench.command("`tutor score`, `llm`", "score", bench.script_file(script), table, "--matcher", "llm")
    model.stop()


PARTS = (drafting,)
