"""Word and PDF, and the caps on reading any file."""

import io
import zipfile
import zlib
from pathlib import Path

import pytest

from supervisor.retrieval import reading
from supervisor.retrieval.reading import Unreadable, process, read_document
from supervisor.retrieval.reading.formats import parse

SPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STYLES = """<style w:type="character" w:styleId="Gone"><name w:val="Gone"/><rPr><vanish/></rPr></style>
<style w:type="character" w:styleId="Note"><name w:val="Note"/><basedOn w:val="Gone"/></style>
<style w:type="character" w:styleId="Mark"><name w:val="Mark"/><rPr><vertAlign w:val="superscript"/></rPr></style>
<style w:type="paragraph" w:styleId="Own"><name w:val="Own"/><pPr><outlineLvl w:val="1"/></pPr></style>"""


def docx(body):
    content, spaces = io.BytesIO(), f'xmlns="{SPACE}" xmlns:w="{SPACE}"'
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<document {spaces}><body>{body}</body></document>")
        archive.writestr("word/styles.xml", f"<styles {spaces}>{STYLES}</styles>")
    return content.getvalue()


def run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def pdf(drawn, annotations=""):
    stream = zlib.compress(drawn.encode()).decode("latin-1")
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        f"/Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>/Annots[{annotations}]>>",
        f"<</Filter/FlateDecode/Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def at(x, y, text, size=10):
    """Each character is 0.6 of the size wide."""
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


@pytest.mark.parametrize(
    ("second", "text"),
    [
        (run("0", "<strike/>"), "$8"),
        (run("0", "<dstrike/>"), "$8"),
        (run("0", "<vanish/>"), "$8"),
        (run("0", '<rStyle w:val="Note"/>'), "$8"),
        (run("0", '<rStyle w:val="Note"/><vanish w:val="0"/>'), "$80"),
        ("<del><r><delText>0</delText></r></del><ins>" + run("5") + "</ins>", "$85"),
        (run("0", '<color w:val="FFFFFF"/>'), "$8"),
        (run("0", '<color w:val="FFFFFF"/><highlight w:val="black"/>'), "$80"),
        (f'<fldSimple w:instr="DOCPROPERTY Fee">{run("5")}</fldSimple>', "$85"),
        (
            f"""<fldSimple w:instr='HYPERLINK "https://b.example"'>{run(" here")}</fldSimple>""",
            "$8 here (https://b.example)",
        ),
        (run("2", '<rStyle w:val="Mark"/>'), "$8²"),
        (run("2", '<position w:val="6"/>'), "$8²"),
    ],
)
def test_a_run_in_word(second, text):
    assert parse(".docx", docx(f"<p>{run('$8')}{second}</p>")).sections[0].text == text


def test_a_word_table_under_a_heading_of_the_teams_own_style():
    rows = [("Zone", "Car", "Van"), ("A", "$1", "$2")]
    table = "".join("<tr>" + "".join(f"<tc><p>{run(cell)}</p></tc>" for cell in row) + "</tr>" for row in rows)
    (section,) = parse(
        ".docx", docx(f'<p><pPr><pStyle w:val="Own"/></pPr>{run("Fees")}</p><tbl>{table}</tbl>')
    ).sections
    assert (section.heading, section.text) == ("Fees", "Zone: A; Car: $1; Van: $2")


TABLE = "".join(
    at(50 + 100 * column, 700 - 20 * line, text)
    for line, row in enumerate([("Zone", "Car", "Van"), ("A", "$1", "$2"), ("B", "", "$4")])
    for column, text in enumerate(row)
)
RULES = "".join(f"{45 + 100 * x} {695 - 20 * y} 100 20 re S\n" for x in range(3) for y in range(3))
LINK = "<</Subtype/Link/Rect[73 695 93 712]/A<</S/URI/URI(https://example.com/m)>>>>"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (pdf(at(50, 700, "$25") + at(68, 704, "1", 6) + at(72, 700, " a day")), "$25¹ a day"),
        (pdf(at(50, 700, "Fee $9 $4") + "74 703 12 0.5 re f 92 698 12 0.5 re f"), "Fee $4"),
        (pdf(at(50, 700, "Shown") + at(900, 600, "Off") + "1 g " + at(50, 500, "White")), "Shown"),
        (pdf("40 690 90 30 re f 1 g " + at(50, 700, "White")), "White"),
        (pdf(at(50, 700, "The map is new"), LINK), "The map (https://example.com/m) is new"),
        (pdf(TABLE), "Zone: A; Car: $1; Van: $2\nZone: B; Van: $4"),
        (pdf(RULES + TABLE), "Zone: A; Car: $1; Van: $2\nZone: B; Van: $4"),
    ],
    ids=["raised", "struck", "unseen", "white on black", "link", "columns", "ruled table"],
)
def test_a_pdf(content, text):
    assert parse(".pdf", content).sections[0].text == text


@pytest.mark.parametrize("note", [at(50, 60, "1 Not in May.", 8), at(50, 63, "1", 5) + at(54, 60, "Not in May.", 8)])
def test_a_pdfs_footnote_follows_the_line_that_it_qualifies(note):
    page = (
        at(50, 700, "$25") + at(68, 704, "1", 6) + at(50, 600, "Opening hours", 14) + at(50, 580, "From nine to five.")
    )
    sections = parse(".pdf", pdf(page + note)).sections
    assert [each.text for each in sections] == ["$25¹\n¹ Not in May.", "From nine to five."]


def test_a_word_file_that_unpacks_to_far_more_is_refused_unread():
    with pytest.raises(Unreadable, match="100 times"):
        read_document(Path("a.docx"), docx(f"<p>{run('Again.')}</p>" * 200_000))


def test_the_cap_on_memory_holds_inside_the_pdf_library(monkeypatch):
    monkeypatch.setattr(process, "caps", lambda size: (20, 100))
    with pytest.raises(Unreadable, match="memory"):
        read_document(Path("a.pdf"), pdf(at(50, 700, "Again") + " " * 100_000_000))


@pytest.mark.parametrize(("caps", "cause"), [((0.05, 1000), "seconds"), ((20, 50), "memory")])
def test_a_file_past_a_cap_is_refused_and_the_next_is_read(monkeypatch, caps, cause):
    with monkeypatch.context() as patch:
        patch.setattr(process, "caps", lambda size: caps)
        with pytest.raises(Unreadable, match=cause):
            read_document(Path("a.html"), b"<p>a" * 1_000_000)
    assert read_document(Path("a.txt"), b"Open").sections[0].text == "Open"


def test_one_process_reads_every_file_and_is_replaced_when_it_has_gone():
    read_document(Path("a.txt"), b"One")
    first = reading.PROCESS._child.process
    with pytest.raises(Unreadable):
        read_document(Path("a.txt"), b" ")
    assert reading.PROCESS._child.process is first
    first.kill()
    first.wait()
    assert read_document(Path("a.txt"), b"Two").sections[0].text == "Two"
