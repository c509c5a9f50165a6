"""HTML, and what is read by way of it: Markdown and Word. Plain text too."""

import re
from collections.abc import Iterator
from dataclasses import replace

import mammoth
from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markdown_it import MarkdownIt
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from supervisor.retrieval.reading.document import Document, Section, Unreadable, decoded, office_file, tidy, web_address

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w-]*:.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
NOT_CONTENT = "script, style, template, noscript, nav, footer, svg, select, title, [hidden]"
HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": 7, "dt": 7}
BLOCKS = ["p", "div", "li", "dd", "tr", "pre", "blockquote", "section", "article", "caption", "br", *HEADINGS]


def read_text(content: bytes) -> Document:
    paragraphs = re.split(r"\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)])\s)", decoded(content))
    text = "\n".join(filter(None, map(tidy, paragraphs)))
    return Document([Section(text)] if text else [])


def read_markdown(content: bytes) -> Document:
    text, fields = decoded(content), {}
    if match := FRONT_MATTER.match(text):
        try:
            fields = {key.lower(): value for key, value in YAML(typ="base").load(match[1]).items()}
        except (YAMLError, AttributeError):
            raise Unreadable("its front matter is not YAML; put quotes around a value with a colon") from None
        text = text[match.end() :]
    document = _from_html(MarkdownIt("commonmark").enable("table").render(text))
    title = tidy(str(fields.get("title", ""))) or document.title
    return replace(document, title=title, url=web_address(fields.get("url")))


def read_html(content: bytes) -> Document:
    return _from_html(content)


def read_docx(content: bytes) -> Document:
    html = mammoth.convert_to_html(
        office_file(content), style_map="p[style-name='Title'] => h1:fresh", convert_image=lambda image: []
    )
    return _from_html(html.value)


def _from_html(html: str | bytes) -> Document:
    page = BeautifulSoup(html, "html.parser")
    named = page.select_one("h1") or page.select_one("title")
    title = tidy(named.get_text()) if named else ""
    canonical = page.select_one("link[rel=canonical]")
    url = web_address(canonical.get("href")) if canonical else None
    for tag in page.select(NOT_CONTENT):
        tag.extract()
    for link in page.select("li > a:only-child[href^='#']"):  # a table of contents matches everything, answers nothing
        if link.parent and tidy(link.parent.get_text()) == tidy(link.get_text()):
            link.extract()
    for table in reversed(page.select("table")):
        _label_cells(table)
    return Document(_sections(page.select_one("main") or page, title), title, url)


def _label_cells(table: Tag) -> None:
    """Each row takes the column names with it, so that it can be quoted alone."""
    rows = table.select("tr")
    has_header = len(rows) > 1 and rows[0].select_one("td") is None
    names = [tidy(cell.get_text()) for cell in rows.pop(0).extract().select("th")] if has_header else []
    for row in rows:
        cells = row.select("td, th")
        if row.select_one(", ".join(HEADINGS)):  # a table that lays out the page
            continue
        values = [tidy(cell.get_text(" ")) for cell in cells]
        labels = names if len(names) == len(values) else [""] * len(values)
        row.string = "; ".join(f"{n}: {v}" if n else v for n, v in zip(labels, values, strict=True) if v)


def _sections(body: Tag, title: str) -> list[Section]:
    parts: list[tuple[str, list[str]]] = [("", [])]
    above: dict[int, str] = {}
    for level, line in _lines(body):
        if level:
            above = {higher: text for higher, text in above.items() if higher < level} | {level: line}
            parts.append((" > ".join(text for text in above.values() if text != title), []))
        else:
            parts[-1][1].append(line)
    return [Section("\n".join(lines), heading or None) for heading, lines in parts if lines]


def _lines(body: Tag) -> Iterator[tuple[int, str]]:
    """Each block's text, with its level if it is a heading, else 0."""
    pieces: list[str] = []
    block: Tag | None = None
    for node in [*body.descendants, None]:
        is_text = type(node) is NavigableString  # its subclasses are comments and the like
        parent = next((tag for tag in node.parents if tag.name in BLOCKS), None) if node and is_text else block
        if node is None or parent is not block or (isinstance(node, Tag) and node.name == "br"):
            if line := tidy("".join(pieces)):
                yield HEADINGS.get(block.name, 0) if block else 0, line
            pieces, block = [], parent
        if is_text:
            pieces.append(str(node))
