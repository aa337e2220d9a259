"""Imports, exports, reading and images, through the pages."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import PIL.Image
import pytest
from bs4 import BeautifulSoup

from tutor.authoring import course_zip
from tutor.authoring.drafts import draft_of
from tutor.authoring.management import create_course
from tutor.authoring.reading import readings
from tutor.classroom.courses import publish
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafts import Image
from tutor.storage.models.system import Upload

COURSE = "/studio/courses/memory-basics"
ORIENTATION = 0x0112
SCRIPT = """
course: memory-basics
open: true
reading: [{reading}, hardware.md]
topics:
  - id: t
    questions:
      - id: q
        text: Why?
        expectations: [{{id: e, answers: [Because of gravity.]}}]
"""


@pytest.fixture
def client(client_for, author):
    return client_for(author)


def preview(client, name, data, into=""):
    form = {"file": (BytesIO(data), name), "into": into}
    return client.post("/studio/import", data=form, follow_redirects=True)


def confirm(client, page, **form):
    return client.post(re.search(r'action="(/studio/import/[^"]+)"', page.text)[1], data=form)


def add_image(client, name, data):
    form = {"action": "image", "text": "What is this?", "image": (BytesIO(data), name)}
    return client.post(f"{COURSE}/new-question", data=form)


@pytest.mark.both_databases
def test_an_uploaded_script_reads_no_server_file_and_takes_no_other_slug(client, session, course, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("A paragraph that only the server should read.")
    page = preview(client, "course.yaml", SCRIPT.format(reading=secret).encode())
    assert "Upload it afterwards" in page.text
    assert confirm(client, page).location == "/studio/courses/memory-basics-2"
    assert confirm(client, page).status_code == 404
    made = session.query(StoredCourse).filter(StoredCourse.id != course.id).one()
    assert [each.name for each in readings(session, made)] == ["hardware.md"]
    assert not draft_of(session, made).open
    assert draft_of(session, course) == course.published.script


def test_a_file_with_one_fault_brings_in_nothing(client, session, course):
    page = preview(client, "bad.yaml", SCRIPT.format(reading="x").encode() + b"      - id: q\n", course.slug)
    assert page.status_code == 422 and "line 11" in page.text
    assert session.query(Upload).count() == 0
    assert draft_of(session, course) == course.published.script


def test_a_preview_can_be_opened_again_by_its_uploader_until_it_is_imported(
    client, client_for, make_user, course
):
    page = preview(client, "bank.gift", b"What pulls apples down? {=gravity}", course.slug)
    again = client.get(page.request.url).text
    assert "What pulls apples down?" in again and f'name="into" value="{course.slug}"' in again
    other = client_for(make_user("instructor")).get(page.request.path)
    assert other.status_code == 404 and "apples" not in other.text
    confirm(client, page, into=course.slug)
    assert "no longer waiting" in client.get(page.request.url).text


def test_an_import_is_for_its_uploader_and_their_own_courses(client, client_for, make_user, course):
    other = client_for(make_user("instructor"))
    assert confirm(other, preview(client, "a.gift", b"Why? {=gravity}")).status_code == 404
    assert confirm(other, preview(other, "a.gift", b"Why? {=gravity}"), into=course.slug).status_code == 404


@pytest.mark.parametrize("kind", ["yaml", "xlsx"])
def test_an_export_comes_back_onto_the_same_ids(client, session, course, reword, kind):
    exported = client.get(f"{COURSE}/export?format={kind}").data
    reword("byte", text="Changed since?")
    page = preview(client, f"edited.{kind}", exported, course.slug)
    assert "already has 2 of these" in page.text
    confirm(client, page, into=course.slug, existing="replace")
    assert draft_of(session, course) == course.published.script
    assert "Changed since?" in client.get(f"{COURSE}/history").text


def test_a_bank_never_takes_a_questions_id_and_comes_in_once(client, session, course):
    for _ in range(2):
        page = preview(client, "bank.gift", b"::byte:: What pulls apples down? {=gravity}", course.slug)
        confirm(client, page, into=course.slug, existing="replace")
    *old, new = draft_of(session, course).questions
    assert old == course.published.script.questions and new.id != "byte"


def test_the_template_imports_and_a_course_in_another_language_is_told_so(client):
    assert preview(client, "template.xlsx", client.get("/studio/template.xlsx").data).status_code == 200
    french = "Pourquoi le ciel est-il bleu ? {=Parce que la lumière est diffusée par les molécules de l'air}"
    assert "made for English" in preview(client, "ciel.gift", french.encode()).text


@pytest.mark.both_databases
def test_reading_rebuilds_an_unpublished_course_and_a_bad_file_is_named(client, session, run_jobs):
    client.post("/studio", data={"title": "Plants"})
    made = session.query(StoredCourse).filter_by(slug="plants").one()
    first_space = made.space_id
    notes = "\n\n".join(f"Leaves hold chlorophyll, and roots draw water {n} metres down." for n in range(9))
    files = [(BytesIO(b"not a PDF"), "broken.pdf"), (BytesIO(notes.encode()), "notes.txt")]
    client.post("/studio/courses/plants/reading", data={"files": files})
    run_jobs()
    assert "broken.pdf: " in client.get("/studio/courses/plants/reading").text
    assert [(each.name, each.visible) for each in readings(session, made)] == [("notes.txt", False)]
    assert made.space_id != first_space


def test_more_reading_is_asked_for_only_once_the_last_upload_has_been_read(client, run_jobs):
    upload = {"files": [(BytesIO(b"not a PDF"), "broken.pdf")]}
    assert "Add reading" not in client.post(f"{COURSE}/reading", data=upload, follow_redirects=True).text
    run_jobs()
    page = client.get(f"{COURSE}/reading").text
    assert "broken.pdf: " in page and "Add reading" in page


@pytest.mark.parametrize(
    ("path", "marked"),
    [("", ["Questions"]), ("/glossary/offers", ["Glossary"]), ("/history/1", ["History"]), ("/publish", [])],
)
def test_a_page_beneath_a_tab_keeps_that_tab_marked(client, path, marked):
    page = BeautifulSoup(client.get(COURSE + path).text, "html.parser")
    assert [each.text for each in page.select(".tabs [aria-current]")] == marked


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_an_image_keeps_its_pixels_and_nothing_else(client, client_for, kind):
    picture, exif = BytesIO(), PIL.Image.Exif()
    exif[0x013B] = "the photographer"
    PIL.Image.new("RGB", (30, 20), "red").save(picture, kind, exif=exif)
    page = add_image(client, "photo.html", picture.getvalue() + b"<script>alert(1)</script>")
    served = client_for().get(re.search(r"\((/images/.+?)\)", page.text)[1])
    assert served.mimetype == f"image/{kind.lower()}"
    assert PIL.Image.open(BytesIO(served.data)).size == (30, 20)
    assert b"script" not in served.data and b"photographer" not in served.data


def test_a_phones_photo_is_turned_upright_and_made_smaller(client, session):
    picture, exif = BytesIO(), PIL.Image.Exif()
    exif[ORIENTATION] = 6
    PIL.Image.new("RGB", (4000, 1000)).save(picture, "JPEG", exif=exif)
    add_image(client, "photo.jpg", picture.getvalue())
    assert PIL.Image.open(BytesIO(session.query(Image).one().data)).size == (500, 2000)


@pytest.mark.parametrize("data", [b'<svg xmlns="http://www.w3.org/2000/svg"/>', b"\x89PNG\r\n\x1a\n", b""])
def test_a_file_that_is_no_whole_image_is_refused_with_the_text_kept(client, session, data):
    page = add_image(client, "picture.png", data)
    assert page.status_code == 422 and "What is this?" in page.text
    assert session.query(Image).count() == 0


@pytest.mark.parametrize(("split", "ideas"), [("on", [2, 1]), ("", [1, 1])])
def test_model_answers_are_split_into_ideas_if_asked(client, session, course, split, ideas):
    table = (
        b"Question,Answer\nWhy wind?,Warm air rises. Cold air takes its place.\nWhy tides?,The Moon pulls.\n"
    )
    page = preview(client, "weather.csv", table, course.slug)
    assert re.search(r'name="split" value="on" checked> <span>[^<]*\(1\)', page.text)
    confirm(client, page, into=course.slug, split=split)
    assert [len(each.expectations) for each in draft_of(session, course).questions[-2:]] == ideas
    assert ("changes none" in preview(client, "weather.csv", table, course.slug).text) == bool(split)


def test_a_preview_says_which_known_questions_the_file_changes(client, course, reword):
    exported = client.get(f"{COURSE}/export").data
    assert "changes none" in preview(client, "course.yaml", exported, course.slug).text
    reword("byte", summary="Another summary.")
    page = preview(client, "course.yaml", exported, course.slug)
    assert "changes 1" in page.text and page.text.count(">Differs<") == 1


def test_the_preview_says_how_each_idea_will_be_checked(client):
    table = "question,reference,case_sensitive\nWhat is the force?,3000 N,\nWhich city is it?,Paris,yes\n"
    page = preview(client, "questions.csv", table.encode()).text
    assert "A force of 3000 N, give or take 2%" in page
    assert "The word “Paris”, in exactly this form · capitals as written" in page


@pytest.fixture
def illustrated(client, session, course):
    """Save a question with an image, and return the image's address."""
    picture = BytesIO()
    PIL.Image.new("RGB", (30, 20), "red").save(picture, "PNG")
    form = {"action": "save", "text": "What is this?", "ideal": "It is red.", "ending": "0a"}
    page = client.post(
        f"{COURSE}/new-question", data=form | {"image": (BytesIO(picture.getvalue()), "a.png")}
    )
    return re.search(r"\((/images/.+?)\)", page.text)[1]


@pytest.mark.both_databases
def test_an_imported_course_keeps_its_images_when_the_original_is_deleted(client, illustrated):
    confirm(client, preview(client, "course.yaml", client.get(f"{COURSE}/export").data))
    assert client.post(f"{COURSE}/delete").status_code == 303
    assert client.get(illustrated).mimetype == "image/png"


@pytest.mark.both_databases
def test_a_zip_export_brings_images_to_a_site_that_lacks_them(client, illustrated):
    assert "a zip file with its images" in client.get(f"{COURSE}/delete").text
    script, packed = (client.get(f"{COURSE}/export?format={kind}").data for kind in ("yaml", "zip"))
    client.post(f"{COURSE}/delete")
    assert client.get(illustrated).status_code == 404
    assert "links to 1 image that" in preview(client, "course.yaml", script).text
    page = preview(client, "course.zip", packed)
    assert "links to" not in page.text
    confirm(client, page)
    assert PIL.Image.open(BytesIO(client.get(illustrated).data)).size == (30, 20)


@pytest.mark.both_databases
def test_an_image_stays_until_the_last_course_that_shows_it_is_deleted(
    client, session, author, course, illustrated
):
    script = draft_of(session, course)
    others = [create_course(session, author, title) for title in ("Second", "Third")]
    for other in others:  # As `tutor curriculum load` does, this publishes with no draft.
        publish(session, other, script.model_copy(update={"course": other.slug}), author.id)
    session.commit()
    found = []
    for slug in (course.slug, others[1].slug, others[0].slug):
        assert client.post(f"/studio/courses/{slug}/delete").status_code == 303
        found.append(client.get(illustrated).status_code)
    assert found == [200, 200, 404]


def blank_image(side):
    picture = BytesIO()
    PIL.Image.new("1", (side, side)).save(picture, "PNG")
    return picture.getvalue()


def zip_with(images, folder=""):
    """Return a zip of a course that shows each of these images in a question of its own."""
    packed, questions = BytesIO(), []
    with ZipFile(packed, "w") as archive:
        for number, data in enumerate(images):
            archive.writestr(f"{folder}{number:032}.png", data)
            idea = {"id": "e", "answers": ["Because of gravity."]}
            text = f"Why? ![A figure](/images/{number:032})"
            questions.append({"id": f"q{number}", "text": text, "expectations": [idea]})
        script = {"course": "figures", "topics": [{"id": "t", "questions": questions}]}
        archive.writestr(f"{folder}course.yaml", json.dumps(script))
    return packed.getvalue()


@pytest.mark.parametrize("folder", ["Figures/", "Figures\\"])
def test_a_course_that_was_zipped_again_in_a_folder_keeps_its_images(client, folder):
    confirm(client, preview(client, "course.zip", zip_with([blank_image(9)], folder)))
    assert client.get(f"/images/{0:032}").mimetype == "image/png"


def test_a_zip_with_a_bad_image_or_too_many_pixels_is_refused_at_the_preview(client):
    for images, cause in ([b"text"], "not a whole PNG"), ([blank_image(7000)] * 21, "million pixels in all"):
        page = preview(client, "course.zip", zip_with(images))
        assert page.status_code == 422 and cause in page.text


def test_others_can_write_while_the_images_of_a_zip_are_decoded(client, installation, monkeypatch):
    page, clean = preview(client, "course.zip", zip_with([blank_image(9)])), course_zip.cleaned_image

    def clean_while_another_writes(*arguments):
        with installation.database.writing() as other:
            other.query(StoredCourse).update({"archived": False})
        return clean(*arguments)

    monkeypatch.setattr(course_zip, "cleaned_image", clean_while_another_writes)
    assert confirm(client, page).status_code == 303


def test_a_zip_export_past_its_limit_is_refused(client, illustrated, monkeypatch):
    monkeypatch.setattr(course_zip, "MAX_UNPACKED_BYTES", 10)
    page = client.get(f"{COURSE}/export?format=zip")
    assert page.mimetype == "text/html" and "Export as YAML" in page.text


def test_the_preview_shows_each_text_that_arrives_from_a_split_answer(client, session, course):
    table = b"Question,Answer,Summary\nWhy wind?,Warm air rises. Cold air takes its place.,Heat moves air.\n"
    page = preview(client, "weather.csv", table, course.slug)
    shown = " ".join(BeautifulSoup(page.text, "lxml").select_one(".if-split").get_text(" ").split())
    confirm(client, page, into=course.slug, split="on")
    arrived = draft_of(session, course).questions[-1]
    assert (len(arrived.expectations), arrived.summary) == (2, "Heat moves air.")
    assert [text for text in arrived.documents() if text not in shown] == []
