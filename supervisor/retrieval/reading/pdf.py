"""PDF, a section to a page."""

import re
import threading

import pypdfium2

from supervisor.retrieval.reading.document import Document, Section, Unreadable, tidy

PDFIUM = threading.Lock()  # the library is not thread-safe
FULL_LINE = 0.7  # a line this share of the page's longest was broken by the margin, not by the writer


def read_pdf(content: bytes) -> Document:
    with PDFIUM, pypdfium2.PdfDocument(content) as pdf:
        title = tidy(pdf.get_metadata_value("Title"))
        pages = [_paragraphs(page.get_textpage().get_text_bounded()) for page in pdf]
    if not any(pages):
        raise Unreadable("holds no text, as with a scan; run it through OCR first")
    empty = [str(number) for number, text in enumerate(pages, 1) if not text]
    gaps = [f"no text on page {', '.join(empty)} (blank or scanned); the other pages are read"] if empty else []
    return Document([Section(text, page=number) for number, text in enumerate(pages, 1) if text], title, gaps=gaps)


def _paragraphs(page: str) -> str:
    # PDFium marks a hyphen at the end of a line with a control character.
    lines = [line for line in map(tidy, re.sub("[\x02\ufffe]", "", page).splitlines()) if line]
    full = FULL_LINE * max(map(len, lines), default=0)
    return "".join(line + (" " if len(line) >= full else "\n") for line in lines).strip()
