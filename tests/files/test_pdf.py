import pytest

from tutor.errors import InputError
from tutor.files.documents import read_document


def pdf(*pages):
    """Each page is a list of (x, y, size, text)."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
    ]
    for lines in pages:
        stream = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def column(x, y, *lines):
    return [
        (x + 15 * line.startswith(">"), y - 12 * at, 10, line.lstrip(">")) for at, line in enumerate(lines)
    ]


def test_a_paragraph_is_whole_across_pages_figures_and_footnotes():
    first = [
        (72, 760, 10, "12 MEMORY"),
        (72, 720, 16, "How memory works"),
        *column(
            72,
            690,
            ">A running program keeps its instructions in main",
            "memory, where the processor finds them quickly.",
        ),
        *column(
            72,
            666,
            ">A disk is a great deal slower, but it keeps its con-",
            "tents without any power, so it is where we save our",
        ),
        (72, 100, 8, "1 A footnote stands here."),
        (72, 40, 8, "Course notes, spring term"),
    ]
    second = [
        (72, 760, 10, "DISKS 13"),
        (72, 600, 10, "Figure 2: A disk"),
        *column(72, 560, "work at the end of the day, and where the operating", "system itself is kept."),
        (72, 40, 8, "Course notes, spring term"),
    ]
    assert read_document("a.pdf", pdf(first, second)) == [
        "A running program keeps its instructions in main memory, where the processor finds them quickly.",
        "A disk is a great deal slower, but it keeps its contents without any power, so it is where we save "
        "our work at the end of the day, and where the operating system itself is kept.",
        "1 A footnote stands here.",
    ]


def test_a_paragraph_is_whole_across_columns():
    left = column(
        50, 700, "Packets travel from one router to the", "next until they finally arrive in distant"
    )
    right = column(320, 700, "Australia, where they are put in order", "again.")
    assert read_document("a.pdf", pdf(left + right)) == [" ".join(line[3] for line in left + right)]


@pytest.mark.parametrize(
    ("data", "message"), [(pdf([], [(300, 40, 10, "2")]), "probably a scan"), (b"%PDF-1.4 cut", "damaged")]
)
def test_a_pdf_without_text_says_why(data, message):
    with pytest.raises(InputError, match=message):
        read_document("a.pdf", data)
