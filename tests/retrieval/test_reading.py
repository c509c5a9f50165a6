import io
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest

from supervisor.languages import Words
from supervisor.retrieval import reading
from supervisor.retrieval.reading import Document, Section, Unreadable, document_files, read_bytes, read_document
from supervisor.retrieval.reading.formats import parse
from supervisor.retrieval.words import SearchWords, sentences


def read(name: str, content: str | bytes) -> Document:
    return read_document(Path(name), content.encode() if isinstance(content, str) else content)


def pdf(*pages: list[str]) -> bytes:
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for n, lines in enumerate(pages):
        stream = "BT /F1 10 Tf 12 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F1 3 0 R>>>>/Contents {5 + 2 * n} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def docx(*paragraphs: tuple[str, str]) -> bytes:
    body = "".join(f'<p><pPr><pStyle w:val="{style}"/></pPr><r><t>{text}</t></r></p>' for style, text in paragraphs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(
            "word/document.xml", f'<document xmlns="{space}" xmlns:w="{space}"><body>{body}</body></document>'
        )
    return content.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown_keeps_title_headings_and_url(line_end: str) -> None:
    text = """\ufeff---
Title: Parking
url: https://example.com/parking
---
- [Fees](#fees)
## Fees
### Cars
It costs **$5**
a [day](https://example.com).
## Zones
| Zone | Price |
|---|---|
| A | $7 |
"""
    assert read("a.MD", text.replace("\n", line_end)) == Document(
        [Section("It costs $5 a day (https://example.com).", "Fees > Cars"), Section("Zone: A; Price: $7", "Zones")],
        "Parking",
        "https://example.com/parking",
    )


def test_a_link_that_would_run_code_is_dropped() -> None:
    assert read("a.md", "---\nurl: javascript:alert(1)\n---\nText").url is None


def test_html_is_read_without_its_furniture() -> None:
    page = """<title>Help</title><link rel=canonical href="https://example.com/h"><nav>Home</nav><script>x()</script>
    <details><summary>Is it <b>free</b>?</summary>Yes.<br>Always.<!-- draft --></details><footer>Imprint</footer>"""
    assert read("a.html", page) == Document([Section("Yes.\nAlways.", "Is it free?")], "Help", "https://example.com/h")


def test_text_is_unwrapped_and_composed() -> None:
    text = unicodedata.normalize("NFD", "We open\nat nine.\n\n주차\0")
    assert read("hours.txt", text) == Document([Section("We open at nine.\n주차")], "hours")


def test_word_headings_become_sections() -> None:
    content = docx(("Heading1", "Parking"), ("Heading2", "Fees"), ("Normal", "It is free."))
    assert read("a.docx", content) == Document([Section("It is free.", "Fees")], "Parking")


def test_pdf_keeps_pages_and_names_those_without_text() -> None:
    lines = ["Fees", "Parking in the garage under the main building", "is free."]
    document = read("a.pdf", pdf([], [*lines, "2"]))
    assert document.sections == [Section("Fees\nParking in the garage under the main building is free.", page=2)]
    assert "page 1" in document.gaps[0]


@pytest.mark.parametrize(
    "sheet",
    [
        'question,answer\nIs it free?,"Yes, always."\n',
        "Our FAQ;;\r\n;;\r\nNo.;ANSWER ;Question\r\n;;\r\n1;Yes, always.;Is it free?\r\n",
        "질문\t답변\nIs it free?\tYes, always.",
    ],
)
def test_a_sheet_as_people_save_it(sheet: str) -> None:
    assert read("a.csv", sheet) == Document([Section("Yes, always.", "Is it free?")], "a")


def test_rows_that_cannot_be_used_are_named() -> None:
    document = read("a.csv", "question,answer\nWhy?,\nFree?,Yes, on Sundays\nWhen?,Now")
    assert document.sections == [Section("Now", "When?")]
    assert [gap[:12] for gap in document.gaps] == ["row 2 has no", "row 3 has mo"]


def test_every_visible_sheet_of_a_workbook_is_read() -> None:
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name in ("shown", "hidden"):
        sheet = book.create_sheet(name)
        for row in (["FAQ"], [], ["Question", "Answer", "URL"], [f"{name}?", 30, "https://example.com"]):
            sheet.append(row)
    book["hidden"].sheet_state = "hidden"
    book.save(content)
    assert read("a.xlsx", content.getvalue()) == Document([Section("30", "shown?", url="https://example.com")], "a")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([]), "OCR"),
        ("a.pdf", b"not a PDF", "damaged"),
        ("a.docx", b"not Word", "damaged"),
        ("a.txt", "주차".encode("cp949"), "UTF-8"),
        ("a.md", b" \n", "no text"),
        ("a.md", b"---\ntitle: a: b\n---\nText", "front matter"),
        ("a.json", b'[\n{"question": }]', "line 2: not JSON"),
        ("a.json", b'{"name": "settings"}', "no list"),
        ("a.html", "<p>주차".encode("cp949"), "UTF-8"),
        pytest.param("a.json", b"[" * 100_000, "nested", id="deep JSON"),
        pytest.param("a.md", b"> " * 300 + b"Text\n\nMore", "nested", id="deep Markdown"),
        ("a.csv", b'question,answer\nWhy?,"Because\nWhen?,Now', "quotes"),
    ],
)
def test_an_unreadable_file_says_why(name: str, content: bytes, cause: str) -> None:
    with pytest.raises(Unreadable, match=cause):
        read(name, content)


def test_size_limits(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(reading.MAX_FILE_BYTES + 1)
    with pytest.raises(Unreadable, match="50 MB"):
        read_bytes(tmp_path / "a.txt")
    monkeypatch.setattr("supervisor.retrieval.reading.document.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(Unreadable, match="unpacked"):
        parse(".docx", docx(("Normal", "Text")))


def test_hidden_and_lock_files_are_no_documents(tmp_path: Path) -> None:
    for name in ("a.md", ".DS_Store", "~$a.docx"):
        (tmp_path / name).touch()
    assert list(document_files(tmp_path)) == ["a.md"]


def test_sentences_do_not_end_at_abbreviations() -> None:
    parts = ["Ask Dr. Kim by 2 p.m. Eastern Time. ", "It costs $1.50! ", "무료입니다.\n", "1. Done. ", "2. Next"]
    assert sentences("".join(parts)) == parts


def test_terms_ignore_endings_and_spelling() -> None:
    terms = SearchWords().terms
    assert terms("Could you E-mail the 1,000 labels?") == terms("emailed 1000 label")
    assert terms("배송비는 얼마예요?") == terms("배송비")
    terms = SearchWords(Words(["en", "de"])).terms
    assert terms("Wie groß sind die Gebühren?") == terms("gross Gebühr")


def test_a_footnote_mark_and_an_address_change_no_term_or_sentence() -> None:
    terms = SearchWords().terms
    assert terms("$25¹ map (https://example.com/fees)") == ["25", "1", "map"]
    assert sentences("It is $25.¹ Pay first.") == ["It is $25.¹ ", "Pay first."]
