"""Sheets, JSON and help centres' exports."""

import io
import json
import re
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from supervisor.retrieval.reading import Section, Unreadable
from supervisor.retrieval.reading.document import rewritten
from supervisor.retrieval.reading.formats import parse

ENTRY = {"question": "Is it far?", "answer": "No."}


def sections(kind, content):
    return parse(kind, (content if isinstance(content, str) else json.dumps(content)).encode()).sections


def workbook(rows, change=lambda sheet: None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(content)
    return parse(".xlsx", content.getvalue())


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        (".csv", "id,Query,Response\n1,Is it far?,No."),
        (".csv", "sep=;\nQuestion ID;Customer question;Response time;Our answer\n1;Is it far?;2;No."),
        (".csv", "제목,내용,공개 여부\nIs it far?,<p>No.</p>,공개\nIs it new?,Yes.,비공개"),
        (".csv", "They ask,We say\nIs it far?,No."),
        (".csv", "question,answer,Status\nIs it far?,No.,Live\nIs it new?,Yes.,Draft"),
        (".json", [ENTRY, {"question": "Is it new?", "answer": "Yes.", "published": False}]),
        (
            ".json",
            {"groups": [{"title": "Place", "faqs": [ENTRY]}, {"internal": True, "faqs": [{"q": "A?", "a": "B"}]}]},
        ),
        (".json", {"Is it far?": "No."}),
        (".json", {"mainEntity": [{"name": "Is it far?", "acceptedAnswer": {"text": "<p>No.</p>"}}]}),
        (".json", [["Question", "Answer"], ["Is it far?", "No."]]),
        (".json", [{"question": {"en": "Is it far?"}, "answer": {"en": "No."}}]),
        (".jsonl", json.dumps(ENTRY) + "\n\n"),
    ],
)
def test_questions_under_any_names(kind, content):
    assert sections(kind, content) == [Section("No.", "Is it far?")]


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        (".csv", "Title,Size,Fee\nCar,S,2.50\nVan,L,3.00"),
        (".csv", "Title,Size,Internal notes,Fee\nCar,S,Waive it,2.50\nVan,L,,3.00"),
        (".csv", "Our fees;;\nMade;2030-01-01;\n;;\nTitle;Size;Fee\nCar;S;2.50\n;;\nVan;L;3.00"),
        (".json", '{"rows": [{"Title": "Car", "Size": "S", "Fee": 2.50}, {"Title": "Van", "Size": "L", "Fee": 3.00}]}'),
    ],
)
def test_a_plain_table(kind, content):
    assert sections(kind, content)[0].text.endswith("Title: Car; Size: S; Fee: 2.50\nTitle: Van; Size: L; Fee: 3.00")


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        (".csv", "category,question,answer,price,note\nCars,How much?,By day.,$2,x\nVans,How much?,By week.,$9,y"),
        (
            ".json",
            [
                {"name": "Cars", "faqs": [{"question": "How much?", "answer": "By day.", "price": "$2", "note": "x"}]},
                {"category": "Vans", "question": "How much?", "answer": "By week.", "price": "$9"},
            ],
        ),
    ],
)
def test_an_entry_keeps_its_price_and_what_tells_it_from_its_namesake(kind, content):
    assert sections(kind, content) == [
        Section("By day.\nprice: $2", "Cars > How much?"),
        Section("By week.\nprice: $9", "Vans > How much?"),
    ]


def test_half_an_entry_is_named_but_a_table_is_no_list_of_halves():
    assert parse(".json", json.dumps([ENTRY, {"answer": "Yes."}]).encode()).gaps == ["entry 2 has no question"]
    assert sections(".json", [{"model": "A", "resolution": "HD"}])[0].text == "model: A; resolution: HD"


def test_a_table_that_explains_statuses_keeps_the_row_on_drafts():
    assert "Draft; Meaning: Not sent" in sections(".csv", "Status,Meaning\nDraft,Not sent\nPaid,Done")[0].text


def test_a_second_table_has_its_own_column_names():
    text = sections(".csv", "Zone,Day,Week\nA,$1,$5\n\nZone,Month,Year\nA,$20,$200")[0].text
    assert text == "Zone: A; Day: $1; Week: $5\nZone: A; Month: $20; Year: $200"


def test_zendesk_articles_for_everyone_are_read_and_no_others():
    article = {"url": "https://example.com/api/1.json", "html_url": "https://example.com/hc/1", "user_segment_id": None}
    closed = [{"draft": True}, {"user_segment_id": 7}, {"user_segment_ids": [7]}, {"section_id": 3}]
    articles = [article | {"title": "Codes", "body": "<p>Secret</p>"} | mark for mark in closed]
    articles.append(article | {"title": "Parking", "body": "<h2>Fees</h2><p>See <a href='/hc/2'>this</a>.</p>"})
    assert sections(".json", {"articles": articles, "sections": [{"id": 3, "user_segment_id": 7}]}) == [
        Section("See this (https://example.com/hc/2).", "Fees", url="https://example.com/hc/1", title="Parking")
    ]
    with pytest.raises(Unreadable, match="only drafts"):
        sections(".json", {"articles": articles[:3]})


def test_intercom_articles_come_with_their_published_translations():
    def article(title, state="published", kind="article_content"):
        return {"type": kind, "title": title, "body": f"<p>{title}.</p>", "state": state, "url": None}

    translations = {"type": "article_translated_content", "en": article("Fees"), "ko": article("요금"), "fr": None}
    first = article("Fees", kind="article") | {"translated_content": translations | {"de": article("Preise", "draft")}}
    export = {
        "type": "list",
        "data": [first, article("Sale", "draft", "article"), article("Codes", kind="internal_article")],
    }
    assert [section.title for section in sections(".json", export)] == ["Fees", "요금"]


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (0.075, "0.0%", "7.5%"),
        (39000, "[$₩-412]#,##0", "₩39,000"),
        (3000, '#,##0"원"', "3,000원"),
        (1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$1,234.50"),
        (0.1 + 0.2, "General", "0.3"),
        (880123456789012, "General", "880123456789012"),
        (501, "00000", "00501"),
        (2.675, "0.00", "2.68"),
        (7, "0.0#", "7.0"),
        (-5, '"$"0.00', "-$5.00"),
        (-1200, "#,##0;[Red](#,##0)", "(1,200)"),
        (0, '0;-0;"free"', "free"),
        (3, '[=1]0" day";0" days"', "3 days"),
        (1_500_000, '0.0,,"M"', "1.5M"),
        (5551234567, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(555) 123-4567"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        ("B", '"Zone "@', "Zone B"),
        (datetime.fromisoformat("2031-02-03 14:05"), "dd/mm/yyyy hh:mm", "03/02/2031 14:05"),
        (date(2031, 2, 3), r"[$-407]d\.\ mmmm\ yyyy;@", "3. Februar 2031"),
        (time(14, 30), r"[$-412]AM/PM\ h:mm", "오후 2:30"),
        (timedelta(hours=36, minutes=5), "[h]:mm", "36:05"),
        (date(2031, 2, 3), "d mmmm yyyy", "3 February 2031"),
        (date(2031, 2, 3), "mm-dd-yy", "2031-02-03"),
        (
            CellRichText(
                [TextBlock(InlineFont(strike=True), "$9 "), "$4", TextBlock(InlineFont(vertAlign="superscript"), "1")]
            ),
            "General",
            "$4¹",
        ),
    ],
)
def test_a_cell_as_it_is_shown(value, pattern, shown):
    def change(sheet):
        sheet["B2"].number_format = pattern

    assert workbook([["Question", "Answer"], ["What?", value]], change).sections[0].text == shown


def test_a_sheet_as_it_is_shown():
    def change(sheet):
        sheet.column_dimensions.group("B", "C", hidden=True)
        sheet.row_dimensions[4].hidden = True
        sheet.merge_cells("E2:E3")
        sheet["D3"].font = Font(strike=True)
        sheet["A2"].hyperlink = "https://example.com/a"
        sheet["A1048576"], sheet["XFD9"].font = "End", Font(bold=True)

    rows = [["Zone", "Cost", "Margin", "Day", "Week"], ["A", 1, 2, 3, 4], ["B", 1, 2, 5], ["C", 1, 2, 6, 7]]
    text = workbook(rows, change).sections[0].text
    assert text == "Zone: A (https://example.com/a); Day: 3; Week: 4\nZone: B; Week: 4\nEnd"


def test_a_link_that_a_formula_makes_keeps_its_address():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(['=HYPERLINK("https://example.com/?a=1&b=2","Map")'])
    book.save(content)

    def calculated(name, xml):
        return re.sub(rb'<c r="A1"(.*?</f>)<v.*?</c>', rb'<c r="A1" t="str"\1<v>Map</v></c>', xml)

    document = parse(".xlsx", rewritten(content.getvalue(), calculated).getvalue())
    assert document.sections[0].text == "Map (https://example.com/?a=1&b=2)"


def test_a_formula_with_no_result_is_named():
    assert "never calculated" in workbook([["Zone", "Fee"], ["A", "=1+1"]]).gaps[0]
