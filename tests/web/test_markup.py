import pytest

from tutor.web.markup import markdown, plain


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
