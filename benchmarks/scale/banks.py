"""Importing question banks."""

import re
from io import BytesIO

from benchmarks.scale.bench import Site, checked, expect
from benchmarks.scale.inputs import question_on

_GIFT = "::Q{0}:: {1} {{={2} {3} ####{4}}}\n\n"
_MOODLE = """<question type="essay"><name><text>Q{0}</text></name>
<questiontext format="html"><text><![CDATA[<p>{1}</p>]]></text></questiontext>
<graderinfo format="html"><text><![CDATA[<p>{2} {3}</p>]]></text></graderinfo>
<generalfeedback format="html"><text><![CDATA[<p>{4}</p>]]></text></generalfeedback></question>
"""
_QTI = """<item ident="i{0}" title="Q{0}"><presentation>
<material><mattext texttype="text/html">&lt;p&gt;{1}&lt;/p&gt;</mattext></material>
<response_str ident="r" rcardinality="Single"><render_fib/></response_str></presentation>
<itemfeedback ident="key"><solution><material><mattext>{2} {3}</mattext></material></solution></itemfeedback>
<itemfeedback ident="general_fb"><material><mattext>{4}</mattext></material></itemfeedback></item>
"""
FORMATS = {
    "GIFT": ("bank.gift", "{}", _GIFT),
    "Moodle XML": ("moodle.xml", "<quiz>{}</quiz>", _MOODLE),
    "QTI": ("qti.xml", "<questestinterop><objectbank>{}</objectbank></questestinterop>", _QTI),
}
"""By name: the file's name, its frame, and one question with a model answer of two sentences and feedback."""


def banks(bench):
    """Question banks of 50 and 500 questions"""
    sentence, count = bench.material.sentences().pop, 50 * bench.times
    site = Site(bench.material.script(1))
    client = site.browser(site.teacher)
    client.get("/studio/import")
    for kind, (name, frame, item) in FORMATS.items():
        items = (
            item.format(number, question_on(sentence()), sentence(), sentence(), sentence())
            for number in range(count)
        )
        (path := bench.folder / name).write_text(frame.format("".join(items)), encoding="utf-8")
        bench.command(f"`tutor curriculum convert`, {kind}", "curriculum", "convert", path)
    # The pages do the same work for every format once it is read, so they get only the last.
    upload = {"file": (BytesIO(path.read_bytes()), name)}
    preview = bench.request(
        f"Page: preview, {kind}", client.post, "/studio/import", data=upload, follow_redirects=True
    )
    address = re.search(r'action="(/studio/import/[^"]+)"', preview.text)[1]
    made = bench.request(f"Page: split and import, {kind}", client.post, address, data={"split": "on"})
    expect(f"{count} questions are" in checked(client.get(made.location)).text, "all are imported")


PARTS = (banks,)
