"""HTML and Markdown, as their reader sees them."""

import pytest

from supervisor.retrieval.reading import read_page
from supervisor.retrieval.reading.formats import parse


def seen(kind, text):
    sections = parse(kind, text.encode()).sections
    return "\n".join(f"[{each.heading}] {each.text}" if each.heading else each.text for each in sections)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("It is $25<sup>2</sup> for 4 m<sup>2</sup>, from the 1<sup>st</sup>", "It is $25² for 4 m², from the 1st"),
        ("5,000원<sup>1)</sup>, 9<sup>a</sup>, 3<sup>1,2</sup>, 7<sub>2</sub>", "5,000원¹⁾, 9[a], 3¹,², 7₂"),
        ("<style>.c{vertical-align:super}</style>$8<span class=c>3</span>", "$8³"),
        (
            "<p>$8<sup><a href=#n>1</a></sup> a day<p>More<ol><li id=n>Not in May. <a href=#r>↩</a></ol>",
            "$8¹ a day\n¹ Not in May.\nMore",
        ),
        (
            "$8<a href=#n>1</a> $8<span class=footnote-ref>2</span> $8<small>3</small> $<b>8</b><i>4</i>",
            "$8¹ $8² $8³ $84",
        ),
        ("$8<span style='position:relative;top:-4px'>1</span> $8<span class=cents>99</span>", "$8¹ $8⁹⁹"),
        (
            "<p>$8<a name=r href=#n><sup>1</sup></a> a day<p>More<div><p><a name=n href=#r>1</a>30 days only.</div>",
            "$8¹ a day\n¹ 30 days only.\nMore",
        ),
        ("<p style='position:absolute;left:-9999px'>A<p style='height:0;overflow:hidden'>B<p style='left:-9px'>C", "C"),
        ("<ol start=3><li><p>Pay<p>now<li><li>Go<ul><li>far</ul></ol>End", "3. Pay\nnow\n5. Go\nfar\nEnd"),
        ("<s>$1</s><strike>$2</strike><span style='TEXT-DECORATION: red line-through'>$3</span> $4", "$4"),
        ("<style>.old,#x{display:none} p.new{display:block}</style><p class=old>A<p class='old new'>B<p id=x>C", "B"),
        ("<style>@media print{p{display:none}} p::after{display:none} p:-odd{display:none}</style><p>A", "A"),
        ("<p hidden>A<p class=d-none>B<p class='hidden md:block'>C<p style='visibility: hidden'>D", "C"),
        (
            "<button aria-controls=a aria-expanded=false>Is it free?</button><div id=a hidden>Yes.</div>",
            "[Is it free?] Yes.",
        ),
        ("<h2>Is it free?</h2><p style='display:none'>Yes.<p>No.", "[Is it free?] No."),
        (
            "<h2>Fees</h2><details><summary>Vans</summary>$9</details><p>Pay first.",
            "[Fees > Vans] $9\n[Fees] Pay first.",
        ),
        (
            "<div><ul role=tablist><li role=tab>Car<li role=tab>Van</ul>"
            "<div><div role=tabpanel>$2</div><div role=tabpanel hidden>$3</div></div></div>",
            "[Car] $2\n[Van] $3",
        ),
        ("<p><b>Is it open?</b><br>No.<p><b>Is it far?</b><p>Yes.", "[Is it open?] No.\n[Is it far?] Yes."),
        ("<h2>Fees</h2><h3>All parking is free</h3><h2>Hours</h2>Nine", "[Fees] All parking is free\n[Hours] Nine"),
        ("<h1>Terms<h1><p>One.<p>Two.", "One.\nTwo."),
        ("<h1>Terms<p>One.<p>Two.", "One.\nTwo."),
        pytest.param("<div><font>" * 3000 + "Deep", "Deep", id="deep"),
        (
            "<a href='mailto:a@b.example?subject=x'>Write </a>or <a href='javascript:x()'>not</a>",
            "Write (a@b.example) or not",
        ),
        ("<a href='https://b.example/'>https://b.example</a>", "https://b.example"),
    ],
)
def test_html(html, text):
    assert seen(".html", html) == text


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("<tr><th>Zone<th>Fee<tr><td>A<td>$1<tr><td>B<td>$2", "Zone: A; Fee: $1\nZone: B; Fee: $2"),
        ("<tr><td>Zone<td>Fee<tr><td>A<td>$1<tr><td>B<td>$2", "Zone: A; Fee: $1\nZone: B; Fee: $2"),
        ("<tr><td>Seller<td>Elm<tr><td>Fee<td>$1<tr><td>Term<td>2 years", "Seller: Elm\nFee: $1\nTerm: 2 years"),
        ("<tr><td>A<td>$1<td>$2<tr><td>B<td>$3<td>$4", "A; $1; $2\nB; $3; $4"),
        ("<tr><td><td>2030<td>2031<tr><th>Fee<td>3<td>4", "Fee; 2030: 3; 2031: 4"),
        ("<tr><th>Zone<th>Old<th>New<tr><td>A<td class=strike>$1<td>$2", "Zone: A; New: $2"),
        ("<tr><th>Plan<th>Phone<tr><td>Pro<td><img alt=Yes>", "Plan: Pro; Phone: Yes"),
        (
            "<tr><th rowspan=2>Zone<th colspan=2>Fee<tr><th>Car<th>Van"
            "<tr><td rowspan=2>A<td>$1<td>$2<tr><td colspan=2>$3",
            "Zone: A; Fee Car: $1; Fee Van: $2\nZone: A; Fee Car, Fee Van: $3",
        ),
        ("<tr><th>Zone<th>Fee<tr><td colspan=2>Winter<tr><td>A<td>$1", "Winter\nWinter; Zone: A; Fee: $1"),
        (
            "<tr><th>No.<th>Question<th>Answer<tr><td>1<td>Vans<td>Yes.<tr><td>2<td>Far?<td>No.",
            "[Vans] Yes.\n[Far?] No.",
        ),
        ("<tr><td>Open?<td>Yes.<tr><td>Far?<td>No.", "[Open?] Yes.\n[Far?] No."),
        ("<tr><th>Ask<th>Pro plan<tr><td>Phone?<td>Yes", "Ask: Phone?; Pro plan: Yes"),
        ("<tr><td>Zone<td>Vans<tr><td>A<td>Yes<tr><td>B<td>Yes", "Zone: A; Vans: Yes\nZone: B; Vans: Yes"),
        ("<tr><td><h2>Fees</h2>None.<td><h2>Hours</h2>Nine.", "[Fees] None.\n[Hours] Nine."),
    ],
)
def test_a_table(rows, text):
    assert seen(".html", f"<table>{rows}</table>") == text


def test_a_long_table_with_no_end_tags_has_each_row_once():
    rows = "".join(f"<tr><td>Z{n}<td>${n}" for n in range(500))
    lines = seen(".html", f"<table><tr><th>Zone<th>Fee{rows}").splitlines()
    assert lines == [f"Zone: Z{n}; Fee: ${n}" for n in range(500)]


@pytest.mark.parametrize(
    "page",
    [
        "<title>Elm</title><a href=/><h1>Elm</h1></a><h2>Parking</h2>",
        "<title>Parking - Elm</title><header><h1><img alt=Elm></h1></header><h2>Parking</h2>",
        "<header><h1>Elm</h1></header><h1>Parking</h1>",
        "<title>Parking | Elm</title><header><h1>Elm</h1></header>",
        "<title>Elm - Parking</title><div><h1><a href=/>Elm</a></h1></div>",
        "<title>Parking - Elm</title><div><h1>Elm</h1></div><h1>Parking</h1>",
        "<title>Parking</title><svg><title>Logo</title></svg><h1 class=logo><img alt=Elm></h1>",
        "<title>Help</title><main><header><h1>Parking<a class=headerlink href=#p>¶</a></h1></header>",
    ],
)
def test_the_title_is_the_pages_and_not_the_sites(page):
    document = parse(".html", f"{page}<p>Free.".encode())
    assert (document.title, [(each.heading, each.text) for each in document.sections]) == ("Parking", [(None, "Free.")])


@pytest.mark.parametrize("encode", [str, lambda page: page.encode("euc-kr")])
def test_a_page_of_a_site(encode):
    page = "<meta charset=euc-kr><nav>Home</nav><main><h1>주차</h1>See the <a href='../map'>map</a>.</main>Imprint"
    document = read_page(encode(page), "https://example.com/help/parking/")
    assert (document.title, document.url) == ("주차", "https://example.com/help/parking/")
    assert [each.text for each in document.sections] == ["See the map (https://example.com/help/map)."]


@pytest.mark.parametrize("kind", [".md", ".mdx"])
@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("$8[^a] a day.\n\nMore.\n\n[^a]: Not in May.", "$8¹ a day.\n¹ Not in May.\nMore."),
        ("~~$9~~ $4, ~~(9천원)~~에서 **50%**할인, 3~5일 또는 7~9일, $8^2^", "$4, 에서 50%할인, 3~5일 또는 7~9일, $8²"),
        (":::warning[Take care]\nIt is **hot**.\n:::\n::: tip\nWait.\n:::", "Take care\nIt is hot.\nWait."),
        ('{% tabs %}\n{% tab title="Car" %}\n$2\n{% endtab %}\n{% endtabs %}\nPay first.', "[Car] $2\nPay first."),
        ('{% embed url="https://example.com/v" %}\n\n{%- comment -%}Old{% endcomment %}', "https://example.com/v"),
        (
            '!!! note "Mind"\n\n    It is *hot*.\n\n=== "Car"\n    $2\n\n=== "Van"\n    $3\n\nPay.',
            "Mind\nIt is hot.\n[Car] $2\n[Van] $3\nPay.",
        ),
        ('??? question "Is it free?"\n    Yes.', "[Is it free?] Yes."),
        (
            "## Fees {#fees}\n[TOC]\n\n> [!NOTE]\n> [Pay](https://example.com){ .md-button } {--$1--}{++$2++}",
            "[Fees] Pay (https://example.com) $2",
        ),
        ("{{< note >}}\nWait.\n{{< /note >}}", "Wait."),
        (
            "import Tabs from '@theme/Tabs';\nimport {\n  A,\n} from 'a';\n"
            "export const x = {\n  a: 1,\n};\n\n{/* old */}\n"
            '<Tabs values={[{a: 1}]}>\n  <TabItem value="c" label="Car">\n    It is **$2**.\n  </TabItem>\n'
            '  <TabItem value="v" label="Van">$3</TabItem>\n</Tabs>\n\nimport duty is extra.',
            "[Car] It is $2.\n[Van] $3\nimport duty is extra.",
        ),
        ('<Card\n  title="Map"\n  href="https://example.com/m"\n/>', "Map (https://example.com/m)"),
        ("A <span style={{textDecoration: 'line-through'}}>$1</span> <Badge>new</Badge> fee", "A new fee"),
        ("<details>\n<summary>Is it far?</summary>\n**No**, it is near.\n</details>", "[Is it far?] No, it is near."),
        ("Type `{{ name }}` or:\n\n```\n:::tip\n<Tabs>\n```", "Type {{ name }} or:\n:::tip\n<Tabs>"),
        ("---\nfee: $3\n---\nIt is {{ page.fee }}.", "It is $3."),
        ("+++\ntitle = 'Fees'\n+++\nNone.", "None."),
        ("".join(f"{'  ' * depth}- a\n" for depth in range(40)) + "\nEnd", "a\n" * 40 + "End"),
    ],
)
def test_markdown(kind, markdown, text):
    assert seen(kind, markdown) == text


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("{prices.van}", "{prices.van}"),
        ('<Price of="van" />', "<Price>"),
        ("{% if staff %}{% if new %}$0{% endif %}$1{% else %}$5{% endif %}", "{% if staff %}"),
    ],
)
def test_a_value_that_only_the_sites_build_knows_is_named(value, named):
    document = parse(".mdx", f"It costs {value} a day.".encode())
    assert document.sections[0].text == "It costs … a day."
    assert named in document.gaps[0]


def test_aliases_in_front_matter_are_not_expanded():
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert parse(".md", f"---\na0: &a0 x\n{aliases}title: *a12\nurl: *a12\n---\n# Fees\nNone.".encode()).title == "Fees"


def test_questions_in_plain_text_become_headings():
    assert (
        seen(".txt", "Q: Is it open?\nA: No.\nQ: Is it far?\nA: Yes.")
        == "[Q: Is it open?] A: No.\n[Q: Is it far?] A: Yes."
    )
