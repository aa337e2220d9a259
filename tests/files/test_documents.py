import io
import zipfile

import pytest

from tutor.errors import InputError
from tutor.files import isolation, source
from tutor.files.corpus import bundled_corpus, read_corpus
from tutor.files.documents import read_document
from tutor.files.documents.lines import LineJoiner

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
SLIDES = 'xmlns:p="urn:p" xmlns:a="urn:a" xmlns:r="urn:r"'


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in members.items():
            package.writestr(name, text)
    return file.getvalue()


def links(*targets):
    rows = (f'<Relationship Id="{to}" Type="urn:x/{kind}" Target="{to}"/>' for kind, to in targets)
    return f"<Relationships>{''.join(rows)}</Relationships>"


def docx(body, prologue=""):
    return archive(
        {
            "_rels/.rels": links(("officeDocument", "/word/document.xml")),
            "word/_rels/document.xml.rels": links(("styles", "styles.xml")),
            "word/styles.xml": f'<w:styles {WORD}><w:style w:styleId="Titre1">'
            '<w:name w:val="heading 1"/></w:style></w:styles>',
            "word/document.xml": f"{prologue}<w:document {WORD}><w:body>{body}</w:body></w:document>",
        }
    )


def epub(**more):
    return archive(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>',
            "book/p.opf": '<package><item id="a" href="a%201.xhtml" media-type="application/xhtml+xml"/>'
            '<item id="b" href="b.xhtml" media-type="application/xhtml+xml"/>'
            '<itemref idref="b"/><itemref idref="a"/></package>',
            "book/a 1.xhtml": '<p>Second <span epub:type="pagebreak">12</span>chapter.</p>',
            "book/b.xhtml": '<?xml version="1.0" encoding="UTF-8"?>'
            "<html><head><title/></head><p>Première.</p></html>",
            **more,
        }
    )


@pytest.mark.parametrize(
    "text",
    [
        "One sentence is here. And another.\n\nA second paragraph ends the text.\n",
        "One sentence is\r\nhere. And an-\r\nother.\r\n \r\n\r\nA second paragraph\r\nends the text.\r\n\r\n",
        "One sentence is here. And another.\nA second paragraph ends the text.\n",
        "One sentence is here. And\nanother.\nA second paragraph ends\nthe text.",
    ],
)
def test_plain_text_gives_whole_paragraphs(text):
    assert read_document("a.TXT", text.encode()) == [
        "One sentence is here. And another.",
        "A second paragraph ends the text.",
    ]


@pytest.mark.parametrize(
    ("lines", "elsewhere", "joined"),
    [
        (["compu-", "tation"], "", "computation"),
        (["multi-", "user"], "a multi-user system", "multi-user"),
        (["with-", "stand"], "with a stand to withstand", "withstand"),
        (["disk-", "bound"], "the disk is bound", "disk-bound"),
        (["non-", "English"], "", "non-English"),
        (["high-", "and low"], "", "high- and low"),
        (["32-", "bit"], "", "32-bit"),
        (["a -", "b"], "", "a - b"),
    ],
)
def test_only_real_hyphens_survive(lines, elsewhere, joined):
    assert LineJoiner("\n".join([*lines, elsewhere])).join(lines) == joined


def test_markdown_loses_its_markup():
    text = "---\ntitle: T\n---\n# Head\n\n*A byline.*\n\n\\index{x}\n"
    text += "Some *bold*\n[link](u) and `a < b`.\n\n```\ncode\n```\n- item\n"
    assert read_document("a.md", text.encode()) == ["Some bold link and a < b.", "item"]


def test_html_loses_its_menus_and_other_boilerplate():
    page = (
        "<title>T</title><nav>Home</nav><ul><li><a href=x>Contents</a></ul><h1>Head</h1><script>x()</script>"
        "<p>Caf&eacute; has 10<sup>3</sup> CO<sub>2</sub><br>bubbles.<p hidden>No</p>Loose<br><br>text"
        "<table><tr><td>a<td>b</table><footer>Legal</footer>"
    )
    assert read_document("a.html", page.encode()) == ["Café has 10³ CO2 bubbles.", "Loose", "text", "a b"]


def test_docx_reads_as_with_changes_accepted():
    body = (
        '<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr><w:r><w:t>Head</w:t></w:r></w:p>'
        "<w:p><w:r><w:t>RAM is vola</w:t></w:r><w:del><w:r><w:t>not</w:t></w:r></w:del>"
        "<w:ins><w:r><w:t>tile.</w:t></w:r></w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        "<w:r><w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent></w:r></w:p>"
    )
    assert read_document("a.docx", docx(body)) == ["RAM is volatile.", "In a box."]


def test_pptx_gives_a_paragraph_for_each_slide_in_order():
    def slide(*lines):
        text = "".join(f"<a:p><a:r><a:t>{line}</a:t></a:r></a:p>" for line in lines)
        number = '<p:sp><p:ph type="sldNum"/><a:p><a:r><a:t>7</a:t></a:r></a:p></p:sp>'
        return f"<p:sld {SLIDES}><p:sp>{text}</p:sp>{number}</p:sld>"

    members = {
        "_rels/.rels": links(("officeDocument", "ppt/p.xml")),
        "ppt/_rels/p.xml.rels": links(("slide", "1.xml"), ("slide", "2.xml")),
        "ppt/_rels/1.xml.rels": links(("notesSlide", "n.xml")),
        "ppt/p.xml": f'<p:p {SLIDES}><p:sldId id="9" r:id="2.xml"/><p:sldId id="8" r:id="1.xml"/></p:p>',
        "ppt/1.xml": slide("Disks"),
        "ppt/2.xml": slide("Memory", "Is it fast?"),
        "ppt/n.xml": slide("A note."),
    }
    assert read_document("a.pptx", archive(members)) == ["Memory. Is it fast?", "Disks.", "A note."]


def test_epub_follows_its_spine():
    assert read_document("a.epub", epub()) == ["Première.", "Second chapter."]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.doc", b"x", "Save it as PDF"),
        ("a.txt", b" \n", "no text"),
        ("a.txt", b"\x89PNG\0", "not a text file"),
        ("a.docx", b"not a zip", "damaged"),
        ("a.pptx", archive({"x": ""}), "incomplete"),
        ("a.docx", docx("&e;", '<!DOCTYPE d [<!ENTITY e "x">]>'), "entities"),
        ("a.docx", docx("<w:p>" * 300 + "</w:p>" * 300), "depth"),
        ("a.html", b"<div>" * 5000 + b"text", "deeply nested"),
        (
            "a.epub",
            epub(**{"META-INF/encryption.xml": '<e><CipherReference URI="book/b.xhtml"/></e>'}),
            "DRM",
        ),
    ],
    ids=range(9),
)
def test_a_bad_document_names_the_cause(name, data, message):
    with pytest.raises(InputError, match=message) as caught:
        read_document(name, data)
    assert name in str(caught.value)


def test_an_archive_may_not_unpack_to_too_much(monkeypatch):
    with pytest.raises(InputError, match="unpacks to over the limit of 50 MB"):
        read_document("a.docx", docx(" " * source.MAX_MEMBER_BYTES))
    monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="The file unpacks"):
        source.Archive("a.docx", docx(""))


def test_slow_reading_is_stopped(monkeypatch):
    monkeypatch.setattr(isolation, "MAX_SECONDS", 0.001)
    with pytest.raises(InputError, match="seconds"):
        read_document("a.epub", epub())


def test_a_folder_is_read_once_and_in_order(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ["c.txt", "b/b.md", "a.txt", ".hidden.txt", "~$lock.docx", "picture.png"]:
        (tmp_path / name).write_text(name)
    (tmp_path / "empty.txt").touch()
    shares = []
    assert read_corpus([tmp_path, tmp_path / "a.txt"], lambda _, share: shares.append(share)) == [
        "a.txt",
        "b/b.md",
        "c.txt",
    ]
    assert shares == [0, 1 / 3, 2 / 3]


def test_a_corpus_that_is_not_there(tmp_path):
    with pytest.raises(InputError, match="holds no PDF"):
        read_corpus([tmp_path])
    with pytest.raises(InputError, match=r"none\.txt: The file cannot be read"):
        read_corpus([tmp_path / "none.txt"])


def test_the_bundled_corpus_is_prose():
    paragraphs = bundled_corpus()
    assert len(paragraphs) > 50
    assert not any(paragraph.startswith("#") or "\n" in paragraph for paragraph in paragraphs)
