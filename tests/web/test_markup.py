import re

import pytest

from tutor.web.markup import inline, markdown, plain


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a < b", "a &lt; b"),
        ("`a.next`", "<code>a.next</code>"),
        ("$x^2$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("It costs $5 or $10.", "It costs $5 or $10."),
        ("![A cell](/images/abc)", '<img src="/images/abc" alt="A cell">'),
        ("What does <b> do?", "What does &lt;b&gt; do?"),
        ("They [*fish*]{.underline} for [fish]", "They <u><em>fish</em></u> for [fish]"),
        ("[see [this]{.underline}](https://example.org)", "see <u>this</u></a>"),
        (r"$\left($", "<code>"),
    ],
)
def test_authored_text_survives(source, expected):
    assert expected in markdown(source)


@pytest.mark.parametrize(
    ("source", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("[x](javascript:alert(1))", "href"),
        ("![x](https://example.org/x.png)", "example.org"),
        ("![x](//example.org/x.png)", "example.org"),
        (r"$\href{javascript:alert(1)}{x}$", "javascript:"),
        (r"$\text{<img src=x onerror=alert(1)>}$", "onerror="),
    ],
)
def test_nothing_runs_or_calls_another_site(source, forbidden):
    assert forbidden not in markdown(source).split("&lt;")[0]


def test_plain_text_has_no_markup():
    assert plain("Why is `a < b` **true**?") == "Why is a < b true?"
    assert plain("What is $2^8$?") == "What is 2^8?"
    assert "\\" not in plain(r"Why does $\frac{SA}{V} \times \alpha$ fall?")


@pytest.mark.parametrize(
    ("source", "limit", "expected"),
    [
        (
            "Is `a < b` [**true**](https://example.org)?\n\n- One\n- <b>",
            99,
            "Is a &lt; b true? One &lt;b&gt;",
        ),
        ("![A cell](/images/abc) costs $5 or $10.", 99, "A cell costs $5 or $10."),
        ("One two three", 10, "One two…"),
        ("Unbroken", 3, "Unb…"),
        (r"Find $\frac{SA}{V}$ for a cube.", 7, "Find MATHS…"),
        ("Solve\n\n$$\nx^2 = 4\n$$\n\nfor $x$", None, "Solve MATHS for MATHS"),
    ],
)
def test_a_line_keeps_its_formulas_whole(source, limit, expected):
    assert re.sub('<math display="inline">.*?</math>', "MATHS", inline(source, limit)) == expected
