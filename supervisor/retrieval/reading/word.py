"""Word, by way of HTML."""

import zipfile
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import mammoth

from supervisor.retrieval.reading.document import Document, Unreadable, office_file, rewritten
from supervisor.retrieval.reading.page import read_content

STYLE_MAP = "p[style-name='Title'] => h1:fresh"
TEXT_PARTS = ("word/document", "word/footnotes", "word/endnotes")
UNSEEN = ("vanish", "strike", "dstrike")
OFF = ("0", "false", "off")
SMALL_TEXT_BYTES, MOST_PACKED = 5_000_000, 100
"""Past both, a file would only run into the cap on time."""
Settings = dict[str, str]


def read_docx(content: bytes) -> Document:
    with zipfile.ZipFile(office_file(content)) as archive:
        size = sum(part.file_size for part in archive.infolist() if part.filename.startswith(TEXT_PARTS))
        if size > max(SMALL_TEXT_BYTES, MOST_PACKED * len(content)):
            raise Unreadable(f"its text unpacks to more than {MOST_PACKED} times the file's size; split it")
        styles = Styles(archive.read("word/styles.xml") if "word/styles.xml" in archive.namelist() else b"<none/>")
    html = mammoth.convert_to_html(
        rewritten(content, partial(_as_shown, styles)),
        style_map=STYLE_MAP,
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    # mammoth starts a list at 1 again after each interruption, so its numbers need not be those that Word shows.
    return read_content(html.value.replace("<ol>", "<ul>").replace("</ol>", "</ul>"))


class Styles:
    def __init__(self, xml: bytes) -> None:
        self._by_id = {_value(style, "styleId"): style for style in fromstring(xml).iterfind("{*}style")}

    def lineage(self, reference: Element | None) -> Iterator[Element]:
        """The style that is referred to, and those that it is based on."""
        for _ in range(20):
            if reference is None or (style := self._by_id.get(_value(reference))) is None:
                return
            yield style
            reference = style.find("{*}basedOn")

    def settings(self, reference: Element | None, kind: str) -> Settings:
        found: Settings = {}
        for style in self.lineage(reference):
            found = _settings(style.find("{*}" + kind)) | found
        return found


def _as_shown(styles: Styles, name: str, xml: bytes) -> bytes:
    """mammoth reads hidden and twice-struck text, and does not see what a style sets. So that is settled first."""
    if not name.startswith(TEXT_PARTS):
        return xml
    root = fromstring(xml)
    for field in root.findall(".//{*}fldSimple"):
        _spell_out(field)
    is_plain = root.find("{*}background") is None and root.find(".//{*}anchor") is None
    on_white = set(root.iterfind("{*}body/{*}p")) if is_plain else set()
    for paragraph in root.iterfind(".//{*}p"):
        _settle_paragraph(paragraph, styles, on_white=paragraph in on_white)
    for table in root.iterfind(".//{*}tbl"):
        if _has_marked_header(table, styles) and (first := table.find("{*}tr")) is not None:
            _child(_child(first, "trPr"), "tblHeader")
    return bytes(tostring(root, encoding="utf-8"))


def _spell_out(field: Element) -> None:
    """mammoth drops a simple field with the text that it shows, but reads the long form."""
    space = _space(field)
    begin, code, separate, end = (Element(f"{space}r") for _ in range(4))
    for run, kind in ((begin, "begin"), (separate, "separate"), (end, "end")):
        SubElement(run, f"{space}fldChar", {f"{space}fldCharType": kind})
    SubElement(code, f"{space}instrText").text = _value(field, "instr")
    field.tag, field[:] = f"{space}smartTag", [begin, code, separate, *field, end]


def _settle_paragraph(paragraph: Element, styles: Styles, *, on_white: bool) -> None:
    style = paragraph.find("{*}pPr/{*}pStyle")
    names = [_value(each.find("{*}name")).lower() for each in styles.lineage(style)]
    if names and names[0].startswith(("toc ", "contents ")):
        paragraph.clear()
        return
    layout = styles.settings(style, "pPr") | _settings(paragraph.find("{*}pPr"))
    level = layout.get("outlineLvl", "")
    if level in tuple("012345") and "title" not in names[:1]:  # a team's own heading style
        _set(_child(_child(paragraph, "pPr"), "pStyle"), f"Heading{int(level) + 1}")
    inherited = styles.settings(paragraph.find("{*}pPr/{*}pStyle") if not level else None, "rPr")
    for run in _runs(paragraph):
        own = _settings(run.find("{*}rPr"))
        look = inherited | styles.settings(run.find("{*}rPr/{*}rStyle"), "rPr") | own
        is_unshaded = on_white and "shd" not in layout and not {"shd", "highlight"} & look.keys()
        is_white = is_unshaded and look.get("color", "").upper() == "FFFFFF"
        if is_white or any(look.get(name, "0") not in OFF for name in UNSEEN):
            run[:] = run.findall("{*}fldChar")
            continue
        position = look.get("position", "0")
        is_lifted = position.isdecimal() and int(position) >= 4 and len("".join(run.itertext())) <= 3
        shift = "superscript" if is_lifted else look.get("vertAlign")
        if shift and run.find("{*}t") is not None:
            _set(_child(_child(run, "rPr"), "vertAlign"), shift)
        if "b" not in own and look.get("b", "0") not in OFF:
            _child(_child(run, "rPr"), "b")


def _runs(parent: Element) -> Iterator[Element]:
    """Not those of a text box, whose paragraphs come by themselves."""
    for child in parent:
        if child.tag.endswith("}r"):
            yield child
        else:
            yield from _runs(child)


def _has_marked_header(table: Element, styles: Styles) -> bool:
    """Word ticks "Header row" for every new table, so that counts only where it shows."""
    look = table.find("{*}tblPr/{*}tblLook")
    is_ticked = _value(look, "firstRow") in ("1", "true") or bool(int(_value(look) or "0", 16) & 0x20)
    parts = (
        part for style in styles.lineage(table.find("{*}tblPr/{*}tblStyle")) for part in style.iterfind("{*}tblStylePr")
    )
    fills = [
        {_value(cell.find("{*}tcPr/{*}shd"), "fill").upper() for cell in row.iterfind("{*}tc")}
        for row in table.findall("{*}tr")[:3]
    ]
    is_shaded = len(fills) > 1 and not fills[0] & {"", "AUTO", "FFFFFF"}.union(*fills[1:])
    return is_shaded or (is_ticked and any(_value(part, "type") == "firstRow" for part in parts))


def _space(element: Element) -> str:
    return element.tag[: element.tag.find("}") + 1]


def _value(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(_space(element) + name, "")


def _set(element: Element, value: str) -> None:
    element.set(_space(element) + "val", value)


def _child(parent: Element, name: str) -> Element:
    found = parent.find(_space(parent) + name)
    return SubElement(parent, _space(parent) + name) if found is None else found


def _settings(properties: Element | None) -> Settings:
    return {} if properties is None else {each.tag.rpartition("}")[2]: _value(each) for each in properties}
