"""JSON: lists of questions, the articles of Zendesk and Intercom, and plain tables."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from supervisor.retrieval.reading.document import Document, Section, Unreadable, decoded, tidy, web_address
from supervisor.retrieval.reading.entries import HTML, answer_sections, is_named, is_withheld
from supervisor.retrieval.reading.formats import LONGEST_TITLE
from supervisor.retrieval.reading.markdown import as_html
from supervisor.retrieval.reading.page import read_content
from supervisor.retrieval.reading.sheets import read_sheet
from supervisor.retrieval.reading.tables import Cell

ASKING, ANSWERING = ("question", "title"), ("answer", "body")
Entry = dict[str, Any]


def read_json(content: bytes) -> Document:
    return _read(_parsed(decoded(content), 0))


def read_json_lines(content: bytes) -> Document:
    return _read([_parsed(line, at) for at, line in enumerate(decoded(content).split("\n")) if line.strip()])


def _parsed(text: str, lines_above: int) -> Any:
    try:
        return json.loads(text, parse_float=str)  # 12.50 keeps its zero
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {lines_above + error.lineno}: not JSON ({error.msg})") from None


def _read(data: Any) -> Document:
    found = list(_entries(data, False))
    if not found:
        return _table(data)
    sections: dict[Section, None] = {}  # Intercom gives an article again among its translations
    gaps = []
    for number, (entry, withheld) in enumerate(found, 1):
        if "source_id" in entry and "source_type" in entry:
            raise Unreadable("Zendesk's translations do not say who may read them; export the articles of each locale")
        if not withheld:
            read = _sections(entry)
            sections |= dict.fromkeys(read)
            gaps += [] if read else [f"entry {number} has no {'text' if _heading(entry) else 'question'}"]
    if all(withheld for _, withheld in found):
        raise Unreadable("holds only drafts and restricted articles")
    return Document(list(sections), gaps=gaps)


def _entries(data: Any, withheld: bool) -> Iterator[tuple[Entry, bool]]:
    """At any depth, since questions are often grouped. What is said of a group holds for all in it."""
    if isinstance(data, list):
        for item in data:
            yield from _entries(item, withheld)
    elif isinstance(data, dict):
        withheld = withheld or _is_withheld(data)
        if isinstance(answer := data.get("acceptedAnswer"), dict):  # schema.org's FAQPage
            yield {"question": data.get("name"), "answer": answer.get("text")}, withheld
        elif _is_entry(data):
            yield data, withheld
            yield from _entries(data.get("translated_content"), withheld)
        else:
            closed = _closed_sections(data)
            for key, value in data.items():
                if key.rstrip().endswith(("?", "？")) and isinstance(value, str):
                    yield {"question": key, "answer": value}, withheld
                for item in value if isinstance(value, list) else [value]:
                    is_closed = isinstance(item, dict) and str(item.get("section_id")) in closed
                    yield from _entries(item, withheld or is_closed or is_withheld([("status", key.removesuffix("s"))]))


def _closed_sections(export: Entry) -> set[str]:
    """Zendesk once kept the readers of an article with its section."""
    listed = export.get("sections")
    sections = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    return {str(section["id"]) for section in sections if "id" in section and _is_withheld(section)}


def _is_withheld(entry: Entry) -> bool:
    for_a_segment = entry.get("user_segment_id") is not None or bool(entry.get("user_segment_ids"))
    kind = entry.get("type")
    is_unpublished = kind in ("article", "article_content") and entry.get("state", "published") != "published"
    return for_a_segment or is_unpublished or kind == "internal_article" or is_withheld(entry.items())


def _is_entry(data: Entry) -> bool:
    single = [key for key, value in data.items() if _text(value) is not None]
    return all(any(is_named(key, name) for key in single for name in names) for names in (ASKING, ANSWERING))


def _text(value: Any) -> str | None:
    """None for what holds more than text."""
    if isinstance(value, list):
        return "\n".join(value) if all(isinstance(line, str) for line in value) else None
    return None if isinstance(value, dict) else "" if value is None else str(value)


def _field(entry: Entry, *names: str) -> str:
    texts = (_text(value) for name in names for key, value in entry.items() if is_named(key, name))
    return next((text for text in texts if text and tidy(text)), "")


def _heading(entry: Entry) -> str:
    return _field(entry, *ASKING)


def _sections(entry: Entry) -> list[Section]:
    heading, text = _heading(entry), _field(entry, *ANSWERING)
    # Zendesk's `url` is that of its API.
    url = web_address(entry["html_url"] if "html_url" in entry else _field(entry, "url"))
    if not heading or not text:
        return []
    if _field(entry, "question") or _field(entry, "answer"):
        return answer_sections(heading, text, url)
    title = tidy(heading)[:LONGEST_TITLE]
    article = read_content(text if HTML.search(text) else as_html(text), title, url)
    return [replace(section, title=title, url=url) for section in article.sections]


def _table(data: Any) -> Document:
    lists = [each for each in data.values() if isinstance(each, list)] if isinstance(data, dict) else [data]
    records = lists[0] if len(lists) == 1 and isinstance(lists[0], list) else []
    if not records or not all(isinstance(record, dict) for record in records):
        raise Unreadable('holds no list of articles, of rows, or of entries with a "question" and an "answer"')
    if isinstance(data, dict) and _is_withheld(data):
        raise Unreadable("holds only drafts and restricted articles")
    names = list(dict.fromkeys(name for record in records for name in record))
    rows = [{at: Cell(name, heads=True) for at, name in enumerate(names)}]
    for record in records:
        if record.get("user_segment_id") is None and not record.get("user_segment_ids"):
            rows.append({at: Cell(text) for at, name in enumerate(names) if (text := _text(record.get(name)))})
    nested = [name for name in names if any(_text(record.get(name)) is None for record in records)]
    document = read_sheet(dict(enumerate(rows)), headed=True)
    return replace(document, gaps=document.gaps + [f'"{name[:60]}" is nested, and is left out' for name in nested])
