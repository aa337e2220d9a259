from tutor.authoring import reading_terms
from tutor.authoring.reading import readings, remove_reading, upload_reading
from tutor.classroom.courses import put_reading

PACKET = "A packet is a small piece of data that travels across a network of computers."
ROUTER = "A router is a device that forwards traffic between separate networks of computers."


def test_each_volume_of_a_long_reading_offers_the_terms_that_it_uses_again(session, course, monkeypatch):
    monkeypatch.setattr(reading_terms, "VOLUME_LENGTH", 150)
    used_once = "A modem is a device that turns digital signals into sounds for a telephone line."
    paragraphs = [f"{PACKET} Each packet has a header.", f"{ROUTER} Each router has a table.", used_once]
    put_reading(session, course, "networks.txt", paragraphs, visible=True)
    offers = reading_terms.offered_terms(session, course)
    found = {each.term: each.meaning for each in offers if each.source == "networks.txt"}
    assert found == {"packet": PACKET, "router": ROUTER}


def test_a_term_that_is_used_again_only_far_from_its_definition_is_found():
    paragraphs = ["Each packet has a header.", *["Nothing happens here."] * 5000, PACKET]
    assert reading_terms.kept_definitions(paragraphs) == {"packet": ("packet", PACKET)}


def test_definitions_are_found_when_the_cache_is_damaged_or_cannot_be_written(tmp_path, monkeypatch):
    paragraphs, expected = [f"{ROUTER} Each router has a table."], {"router": ("router", ROUTER)}
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path))
    assert reading_terms.kept_definitions(paragraphs) == expected
    (file,) = (tmp_path / "definitions").iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert reading_terms.kept_definitions(paragraphs) == expected
    monkeypatch.setenv("TUTOR_CACHE", str(file))
    assert reading_terms.kept_definitions(paragraphs) == expected


def test_an_upload_is_searched_by_its_job_and_not_again_for_the_offers(
    session, course, make_user, run_jobs, monkeypatch
):
    author = make_user("instructor")
    for reading in readings(session, course):
        remove_reading(session, course, author, reading)
    files = [("routers.txt", f"{ROUTER} Each router has a table.".encode())]
    upload_reading(session, course, author, files, visible=True)
    session.commit()
    run_jobs()
    monkeypatch.delattr(reading_terms, "_defined_in")
    assert [each.meaning for each in reading_terms.offered_terms(session, course)] == [ROUTER]
