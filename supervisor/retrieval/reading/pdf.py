"""PDF, a section to a page."""

import statistics
import threading

import pypdfium2

from supervisor.retrieval.reading.document import Document, Section, Unreadable, tidy

PDFIUM = threading.Lock()  # the library is not thread-safe
FULL_LINE = 0.7  # a line this share of the page's long lines was broken by the margin, not by the writer


def read_pdf(content: bytes) -> Document:
    with PDFIUM, pypdfium2.PdfDocument(content) as pdf:
        title = tidy(pdf.get_metadata_value("Title"))
        pages = [_paragraphs(page.get_textpage().get_text_bounded(), number) for number, page in enumerate(pdf, 1)]
    if not any(pages):
        raise Unreadable("holds no text, as with a scan; run it through OCR first")
    empty = [str(number) for number, text in enumerate(pages, 1) if not text]
    gaps = [f"no text on page {', '.join(empty)} (blank or scanned); the other pages are read"] if empty else []
    return Document([Section(text, page=number) for number, text in enumerate(pages, 1) if text], title, gaps=gaps)


def _paragraphs(page: str, number: int) -> str:
    lines = [line for line in map(tidy, page.splitlines()) if line not in ("", str(number))]
    full = FULL_LINE * statistics.quantiles([0, 0, *map(len, lines)], method="inclusive")[-1]
    return "".join(line + (" " if len(line) >= full else "\n") for line in lines).replace(" • ", "\n• ").strip()
