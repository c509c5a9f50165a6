"""Quotations are looked for in a document as its reader sees it."""

import pytest

from supervisor.extraction.source import Source, document_rules, text_of
from supervisor.retrieval.reading.formats import parse
from tests.retrieval.test_office import at, docx, pdf, run

RAISED = '<vertAlign w:val="superscript"/>'


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        (".html", b"The fee is <del>$30</del> $25<sup>2</sup> a day."),
        (".md", b"The fee is ~~$30~~ $25[^a] a day.\n\n[^a]: Not in May."),
        (".docx", docx(f"<p>{run('$30', '<strike/>')}{run('$25')}{run('2', RAISED)}</p>")),
        (".pdf", pdf(at(50, 700, "$25") + at(68, 704, "2", 6))),
    ],
    ids=["html", "md", "docx", "pdf"],
)
def test_neither_a_footnote_mark_nor_a_struck_price_can_be_quoted_as_the_price(kind, content):
    source = Source(text_of(parse(kind, content)), document_rules(), None)
    assert not any(map(source.has, ["$251", "$252", "$30"]))
    (place,) = source.places("$25")
    assert [figure.value for figure in place.figures] == [25]
