"""The characters that a page of a PDF shows. The format has no struck or raised text, only lines and places."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points from the page's lower left corner."""
THIN = 3.0


@dataclass(slots=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    after: str
    """A space or a line break that stands before it, or nothing."""
    link: str = ""

    def is_in(self, box: Box) -> bool:
        return box[0] <= (self.left + self.right) / 2 <= box[2] and box[1] <= self.baseline + self.size / 4 <= box[3]


class Drawing:
    """What a page has besides text."""

    def __init__(self, page: Any) -> None:
        self.grounds: list[Box] = []
        self.paths = 0
        self._rules: dict[int, list[Box]] = defaultdict(list)
        for item in page.get_objects(max_depth=1):
            if item.type == pdfium.FPDF_PAGEOBJ_TEXT:
                continue
            left, bottom, right, top = box = item.get_bounds()
            self.paths += item.type == pdfium.FPDF_PAGEOBJ_PATH
            if item.type == pdfium.FPDF_PAGEOBJ_PATH and top - bottom < THIN < right - left:
                self._rules[round((top + bottom) / 2)].append(box)
            elif right - left > THIN:
                self.grounds.append(box)
        self.struck = list(_struck_by_annotations(page))
        self.links = list(_links(page))

    def strikes(self, glyph: Glyph) -> bool:
        """A line through its middle: lower it underlines, and higher it is a border."""
        low, high = glyph.baseline + 0.14 * glyph.size, glyph.baseline + 0.45 * glyph.size
        middle = (glyph.left + glyph.right) / 2
        near = (
            rule for height in range(int(low), int(min(high, low + 50)) + 2) for rule in self._rules.get(height, ())
        )
        crossed = any(rule[0] <= middle <= rule[2] and low <= (rule[1] + rule[3]) / 2 <= high for rule in near)
        return crossed or any(map(glyph.is_in, self.struck))


def glyphs_of(page: Any, drawing: Drawing) -> list[Glyph]:
    text, sheet = page.get_textpage(), page.get_bbox()
    raw, box, x, y = text.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    looks: dict[bytes, tuple[float, bool, bool]] = {}
    glyphs, after = [], ""
    for at in range(text.count_chars()):
        character = chr(min(pdfium.FPDFText_GetUnicode(raw, at), 0x10FFFF))
        if character.isspace():
            after = "\n" if character in "\r\n" else after or " "
            continue
        item = pdfium.FPDFText_GetTextObject(raw, at)
        size, bold, is_clear = looks.get(key := bytes(item)) or looks.setdefault(key, _look(raw, at, item))
        pdfium.FPDFText_GetLooseCharBox(raw, at, box)
        pdfium.FPDFText_GetCharOrigin(raw, at, x, y)
        glyph = Glyph(character, box.left, box.right, y.value, size, bold, after)
        # Text with no colour is seen where it lies on something: white on a dark cell, or what OCR found on a scan.
        is_seen = glyph.is_in(sheet) and (not is_clear or any(map(glyph.is_in, drawing.grounds)))
        if is_seen and not drawing.strikes(glyph):
            glyph.link = next((address for area, address in drawing.links if glyph.is_in(area)), "")
            glyphs.append(glyph)
            after = ""
        else:
            after = after or " "
    return glyphs


def _look(raw: Any, at: int, item: Any) -> tuple[float, bool, bool]:
    """Its size in points, whether it is bold, and whether it is white or not painted."""
    matrix, colour = pdfium.FS_MATRIX(), [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFText_GetMatrix(raw, at, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(raw, at)) * (matrix.c**2 + matrix.d**2) ** 0.5
    has_colour = pdfium.FPDFText_GetFillColor(raw, at, *colour)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(item)
    is_white = has_colour and (min(part.value for part in colour[:3]) > 250 or colour[3].value == 0)
    is_clear = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or (is_white and mode == pdfium.FPDF_TEXTRENDERMODE_FILL)
    font = ctypes.create_string_buffer(200)
    pdfium.FPDFText_GetFontInfo(raw, at, font, len(font), ctypes.c_int())
    return size or 1.0, b"bold" in font.value.lower(), bool(is_clear)


def _links(page: Any) -> Iterator[tuple[Box, str]]:
    position, link, box = ctypes.c_int(), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        address = ctypes.create_string_buffer(4096)
        if action := pdfium.FPDFLink_GetAction(link):
            pdfium.FPDFAction_GetURIPath(page.pdf, action, address, len(address))
        if address.value and pdfium.FPDFLink_GetAnnotRect(link, box):
            area = box.left, min(box.bottom, box.top), box.right, max(box.bottom, box.top)
            yield area, address.value.decode(errors="replace")


def _struck_by_annotations(page: Any) -> Iterator[Box]:
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note, corners = pdfium.FPDFPage_GetAnnot(page, number), pdfium.FS_QUADPOINTSF()
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for part in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, part, corners)
                across, up = ([getattr(corners, f"{axis}{n}") for n in (1, 2, 3, 4)] for axis in "xy")
                yield min(across), min(up), max(across), max(up)
        pdfium.FPDFPage_CloseAnnot(note)
