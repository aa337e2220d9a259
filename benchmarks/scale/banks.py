"""Importing question banks."""

import re
from io import BytesIO

from benchmarks.scale.bench import Site, checked, expect
from benchmarks.scale.inputs import question_on

_GIFT = "::Q{0}:: {1} {{={2} ~{3} ~{4}}}\n\n"
_MOODLE = """<question type="multichoice"><name><text>Q{0}</text></name>
<questiontext format="html"><text><![CDATA[<p>{1}</p>]]></text></questiontext><single>true</single>
<answer fraction="100" format="html"><text><![CDATA[<p>{2}</p>]]></text></answer>
<answer fraction="0" format="html"><text><![CDATA[<p>{3}</p>]]></text></answer>
<answer fraction="0" format="html"><text><![CDATA[<p>{4}</p>]]></text></answer></question>
"""
_QTI = """<item ident="i{0}" title="Q{0}"><presentation>
<material><mattext texttype="text/html">&lt;p&gt;{1}&lt;/p&gt;</mattext></material>
<response_lid ident="r" rcardinality="Single"><render_choice>
<response_label ident="a"><material><mattext>{2}</mattext></material></response_label>
<response_label ident="b"><material><mattext>{3}</mattext></material></response_label>
<response_label ident="c"><material><mattext>{4}</mattext></material></response_label>
</render_choice></response_lid></presentation><resprocessing><respcondition><conditionvar>
<varequal respident="r">a</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar>
</respcondition></resprocessing></item>
"""
FORMATS = {
    "GIFT": ("bank.gift", "{}", _GIFT),
    "Moodle XML": ("moodle.xml", "<quiz>{}</quiz>", _MOODLE),
    "QTI": ("qti.xml", "<questestinterop><objectbank>{}</objectbank></questestinterop>", _QTI),
}
"""By name: the file's name, its frame, and one question with a right choice and two wrong ones."""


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
        upload = {"file": (BytesIO(path.read_bytes()), name)}
        preview = bench.request(f"Page: preview, {kind}", client.post, "/studio/import", data=upload)
        address = re.search(r'action="(/studio/import/[^"]+)"', preview.text)[1]
        made = bench.request(f"Page: import, {kind}", client.post, address, data={"split": "on"})
        expect(f"{count} questions are" in checked(client.get(made.location)).text, "all are imported")


PARTS = (banks,)
