import io
import json
import zipfile

import pytest
from click.testing import CliRunner

from tests.fixtures.research import file, form_of, rater_link, rows_of
from tests.fixtures.studies import as_release_0_3_wrote
from tests.stand_in_model import literal_grading
from tutor.classroom.courses import copy_course, put_reading
from tutor.classroom.language_model.budget import tokens_today
from tutor.classroom.spaces import reading_paragraphs, store_space
from tutor.cli import main
from tutor.files.tables import write_table
from tutor.storage.models.lab import ComparisonFile, RatingItem
from tutor.storage.models.llm import LlmReply
from tutor.storage.models.system import Job


@pytest.fixture
def client(client_for, make_user):
    return client_for(make_user("researcher"))


def upload(client, rated, address="/lab"):
    questions, answers = (file(each.name, each.read_bytes()) for each in rated.files())
    return client.post(address, data={"questions": questions, "answers": answers}).location


def run(client, settings, **changes):
    form = form_of(client.get(settings))
    for name, value in {"matchers": "keyword", **changes}.items():
        form[name] = value
    return client.post(settings, data=form)


@pytest.mark.both_databases
def test_an_upload_becomes_a_report_that_reruns_and_sets_a_threshold(
    room, client_for, rated, run_jobs, tmp_path, client
):
    own = client_for(room.teacher)
    header = ["Item", "Prompt", "Model answer", "Text", "First", "Second"]
    by_id = {each["question_id"]: each for each in rated.questions}
    rows = [
        [key, by_id[key]["question"], by_id[key]["reference"], f"{text} <script>", int(first), int(second)]
        for key, text, first, second in (each.values() for each in rated.answers)
    ]
    workbook = file("../../one table.xlsx", write_table(header, rows, "xlsx"))
    settings = own.post("/lab", data={"answers": workbook}).location
    assert "Choose the column for “Student’s answer”" in run(own, settings).text
    choices = {"answer_columns.answer": "Text", "use.4": "raters", "use.5": "raters", "group.4": "expert"}
    corpus = file("corpus.txt", rated.corpus.read_bytes())
    refused = run(own, settings, **choices, low="1", high="5", documents=corpus)
    assert (refused.status_code, "outside the scale" in refused.text) == (422, True)
    assert [form_of(refused)[name] for name in ("group.4", "corpus")] == ["expert", "kept"]

    address = run(own, settings, **choices, sweeps="stemming").location
    assert "Cancel" in own.get(address).text
    assert [job.status for job in run_jobs()] == ["done"]
    report = own.get(f"{address}/report")
    assert report.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert "expert" in report.text
    assert not any(each in report.text for each in ("<script", "tutor-comparison-"))
    figure = own.get(f"{address}/files/figures/sweep-stemming.svg")
    assert (figure.mimetype, figure.headers["Content-Disposition"][:10]) == (
        "application/octet-stream",
        "attachment",
    )
    assert {
        client.get(address + part).status_code for part in ("", "/report", "/archive", "/files/curves.csv")
    } == {404}

    zipfile.ZipFile(io.BytesIO(own.get(f"{address}/archive").data)).extractall(tmp_path / "unzipped")
    assert (tmp_path / "unzipped/data/corpus/001/corpus.txt").exists()
    rerun = CliRunner().invoke(main, ["rerun", str(tmp_path / "unzipped"), "--out", str(tmp_path / "again")])
    assert (rerun.exit_code, "Changed" in rerun.stderr) == (0, False)

    choice = {"course": "memory-basics", "matcher": "keyword"}
    assert own.post(f"{address}/threshold", data=choice).status_code == 404
    own.post(f"{address}/threshold", data=choice | {"course": room.course.slug})
    room.session.expire_all()
    (curve,) = json.loads(own.get(f"{address}/files/metrics.json").data)["curves"]
    applied = room.course.published.script.settings
    assert (applied.matcher, applied.threshold) == ("keyword", curve["recommended_threshold"])

    copied = form_of(own.get(own.post(f"{address}/copy").location))
    assert [copied[name] for name in ("use.5", "sweeps", "corpus")] == ["raters", "stemming", "kept"]
    own.post(f"{address}/delete")
    assert own.get(address).status_code == 404


def test_reversed_ratings_offer_no_threshold_even_from_an_older_comparison(
    room, session, client_for, rated, run_jobs
):
    rated.reverse_ratings()
    own = client_for(room.teacher)
    address = run(own, upload(own, rated), documents=file("corpus.txt", rated.corpus.read_bytes())).location
    run_jobs()
    metrics = session.query(ComparisonFile).filter_by(path="metrics.json").one()
    for data in (metrics.data, as_release_0_3_wrote(metrics.data)):
        metrics.data = data
        session.commit()
        page = own.get(address).text
        assert "No threshold is suggested for keyword, because its scores fall" in page
        assert "Apply to the course" not in page
        refused = own.post(f"{address}/threshold", data={"course": room.course.slug, "matcher": "keyword"})
        assert (refused.status_code, "The course is unchanged" in refused.text) == (422, True)
    session.expire_all()
    assert room.course.published.number == 1


def test_a_cancelled_or_failed_run_can_be_mended(client, rated, run_jobs):
    settings = upload(client, rated)
    address = run(client, settings).location
    client.post("/jobs/1/cancel")
    assert (run_jobs(), "Cancelled" in client.get(address).text) == ([], True)
    run(client, settings, documents=file("slides.key", "x"))
    assert [job.error.split(":")[0] for job in run_jobs()] == ["slides.key"]
    assert "run again" in client.get(address).text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"matchers": "magic"}, "magic"),
        ({"dims": "many"}, "dims"),
        ({"dims": "0"}, "dimensions"),
        ({"low": "0"}, "both ends"),
        ({"low": "0", "high": "nan"}, "scale"),
        ({"use.2": "", "use.3": ""}, "at least one column"),
        ({"use.1": "raters"}, "holds"),
        ({"title": " "}, "Enter a title"),
    ],
)
def test_bad_settings_are_refused_before_any_job(client, rated, run_jobs, changes, cause):
    response = run(client, upload(client, rated), **changes)
    assert (response.status_code, run_jobs()) == (422, [])
    assert cause in response.text.split('role="alert">')[1].split("</p>")[0]


def test_raters_are_blind_and_resume_where_they_stopped(client, client_for, rated):
    rated.put("machine", ["0.4321"] * len(rated.answers))
    sample = run(client, upload(client, rated, "/lab/ratings"), per_question="1").location
    first, second = (
        rater_link(client.post(sample, data={"name": name}, follow_redirects=True))
        for name in ("Rater A", "Rater B")
    )
    assert client.post(sample, data={"name": "Rater A"}).status_code == 422
    assert client.post(f"{sample}/compare").status_code == 422

    rater = client_for()
    unrated = rater.get(second).text
    for item in range(1, 7):
        rater.post(f"{first}/{item}", data={"point": "5"})
    assert "last one" in client_for().get(first).text
    assert rater.get(second).text.split("csrf")[0] == unrated.split("csrf")[0]
    assert not any(each in rater.get(second).text for each in ("0.4321", "Rater A", 'class="primary"'))
    assert "6 of 6" in client.get(sample).text
    tables = zipfile.ZipFile(io.BytesIO(client.get(f"{sample}/tables").data))
    assert [row["rater_1"] for row in rows_of(tables.read("answers.csv"))] == ["5"] * 6
    client.post(f"{sample}/delete")
    assert rater.get(first).status_code == 404


def test_only_its_staff_explore_a_course(room, client_for, make_user, client):
    query = {"space": f"course:{room.course.slug}", "text": "RAM is faster than a disk"}
    assert (
        "</span> RAM is faster than a disk." in client_for(room.teacher).post("/lab/spaces", data=query).text
    )
    for other in (client, client_for(make_user("instructor"))):
        assert other.post("/lab/spaces", data=query).status_code == 404
        assert room.course.slug not in other.get("/lab/spaces").text


def test_a_copied_course_does_not_show_the_hidden_reading_of_its_source(room, session, client_for, make_user):
    put_reading(session, room.course, "key.txt", ["The secret key says RAM is faster."], visible=False)
    reading = reading_paragraphs(session, room.course.id)
    room.course.space_id = store_space(session, room.course.published.script, reading)
    copier = make_user("instructor")
    copy = copy_course(session, room.course, copier)
    session.commit()
    for user, course, shown in ((room.teacher, room.course, True), (copier, copy, False)):
        page = client_for(user).post(
            "/lab/spaces", data={"space": f"course:{course.slug}", "text": "RAM faster"}
        )
        assert ("The secret key" in page.text) == shown


def test_a_space_of_ones_own_answers_each_tool(client, client_for, make_user, rated, run_jobs):
    client.post(
        "/lab/spaces/own", data={"title": "Nature", "documents": file("c.txt", rated.corpus.read_bytes())}
    )
    assert [job.status for job in run_jobs()] == ["done"]

    def result(tool, text, others="", asker=client):
        page = asker.post(f"/lab/spaces?tool={tool}", data={"space": "own:1", "text": text, "others": others})
        return page.text.partition('id="result"')[2] or page.status_code

    assert "<td>nectar</td>" in result("nearest", "bees")
    assert "ignores them: qqq" in result("nearest", "qqq")
    ranked = result("one-to-many", "bees", "lava\nnectar")
    assert ranked.index("nectar") < ranked.index("lava")
    assert result("matrix", "bees\nnectar\nlava").count(">1.00<") == 5
    assert "<strong>0.50</strong>" in result("coherence", "Bees pollinate. Flowers, nectar. Lava and ash.")
    assert result("matrix", "bees\n" * 41) == result("nearest", "bees " * 30_000) == 422
    assert result("nearest", "bees", asker=client_for(make_user("admin"))) == 404


def test_columns_named_for_graders_are_offered_as_the_raters(client):
    table = "question_id,question,reference,answer,Marker 1,Marker name\n1,Why?,So.,Thus.,3,A\n"
    form = form_of(client.get(client.post("/lab", data={"answers": file("a.csv", table)}).location))
    assert [form["use.4"], form["use.5"]] == ["raters", ""]


def test_a_comparison_leaves_no_copy_of_its_corpus_on_disk(client, rated, run_jobs, tmp_path, monkeypatch):
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path / "kept"))
    run(client, upload(client, rated), documents=file("corpus.txt", rated.corpus.read_bytes()))
    assert [job.status for job in run_jobs()] == ["done"]
    assert not (tmp_path / "kept").exists()
    rated.evaluate()
    assert (tmp_path / "kept").exists()


def test_a_text_with_no_known_word_has_no_cosine(client):
    page = client.post(
        "/lab/spaces?tool=one-to-many", data={"text": "memory", "others": "zzyzx\nmemory"}
    ).text
    assert page.index(">1.00<") < page.index(">–<")
    page = client.post("/lab/spaces?tool=matrix", data={"text": "memory\nzzyzx"}).text
    assert (page.count(">1.00<"), page.count(">–<")) == (1, 3)


def test_a_researcher_is_told_when_raters_cannot_reach_the_server(app, client, rated):
    drawing = upload(client, rated, "/lab/ratings")
    sample = client.post(drawing, data=form_of(client.get(drawing))).location
    assert "works only here" not in client.get(sample).text
    app.config["LOOPBACK_ONLY"] = True
    assert "works only here" in client.get(sample).text


def test_the_language_model_is_compared_within_the_budget(llm, client, rated, run_jobs, session):
    llm.always(literal_grading)
    address = run(client, upload(client, rated), matchers="llm").location
    assert [job.status for job in run_jobs()] == ["done"]
    assert "The language model stand-in read" in client.get(f"{address}/report").text
    assert tokens_today(session) == 120 * len(llm.requests) > 0
    assert session.query(LlmReply).count()
    client.post(f"{address}/delete")
    assert not session.query(LlmReply).count()


@pytest.mark.parametrize("through", ["page", "command"])
def test_deleting_a_sample_stops_its_comparisons_and_drops_the_replies_that_quote_it(
    llm, client, rated, run_jobs, session, through
):
    llm.always(literal_grading)
    drawing = upload(client, rated, "/lab/ratings")
    sample = client.post(drawing, data=form_of(client.get(drawing))).location
    link = rater_link(client.post(sample, data={"name": "Rater A"}, follow_redirects=True))
    for item in session.query(RatingItem).limit(3).all():
        client.post(f"{link}/{item.id}", data={"point": str(item.id)})
    run(client, client.post(f"{sample}/compare").location, matchers="llm")
    run_jobs()
    assert session.query(LlmReply).count()
    run(client, client.post(f"{sample}/compare").location, matchers="llm")
    if through == "page":
        client.post(f"{sample}/delete")
    else:
        CliRunner().invoke(
            main, ["ratings", "delete", sample.split("/")[-1], "--yes"], catch_exceptions=False
        )
    assert [job.status for job in session.query(Job).order_by(Job.id)] == ["done", "cancelled"]
    assert not session.query(LlmReply).count()


def test_answers_from_dialogues_are_not_sent_to_the_language_model(llm, cohort, client_for):
    client = client_for(cohort.researcher)
    settings = client.post(f"/lab/ratings/{cohort.rated_sample()[0].id}/compare").location
    refused = run(client, settings, matchers="llm")
    assert (refused.status_code, "come from dialogues" in refused.text) == (422, True)
