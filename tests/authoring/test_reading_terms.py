from tutor.authoring import reading_terms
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
