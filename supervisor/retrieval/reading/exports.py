"""JSON: lists of questions, the articles of Zendesk and Intercom, and plain tables."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from supervisor.retrieval.reading.columns import is_named, is_withheld
from supervisor.retrieval.reading.document import Document, Section, Unreadable, decoded, tidy, web_address
from supervisor.retrieval.reading.entries import HTML, Entry, entry_sections, with_prices
from supervisor.retrieval.reading.formats import LONGEST_TITLE
from supervisor.retrieval.reading.markdown import as_html
from supervisor.retrieval.reading.page import read_content
from supervisor.retrieval.reading.sheets import read_sheet
from supervisor.retrieval.reading.tables import Cell

ASKING, ANSWERING = ("question", "title"), ("answer", "body")
Record = dict[str, Any]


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
    found = list(_entries(data, False, ""))
    if not any(_is_entry(record) for record, _ in found):
        return _table(data)
    if all(withheld for _, withheld in found):
        raise Unreadable("holds only drafts and restricted articles")
    questions, articles, gaps = [], [], []
    for number, (record, withheld) in enumerate(found, 1):
        if "source_id" in record and "source_type" in record:
            raise Unreadable("Zendesk's translations do not say who may read them; export the articles of each locale")
        if withheld:
            continue
        entry = _entry(record)
        if not entry.question or not entry.answer:
            gaps.append(f"entry {number} has no {'text' if entry.question else 'question'}")
        elif _field(record, "question", "answer"):
            questions.append(entry)
        else:
            articles += (read := _article(entry))
            gaps += [] if read else [f"entry {number} has no text"]
    # Intercom gives an article again among its translations.
    return Document(list(dict.fromkeys([*entry_sections(questions), *articles])), gaps=gaps)


def _entries(data: Any, withheld: bool, group: str) -> Iterator[tuple[Record, bool]]:
    """At any depth, since questions are often grouped. What is said of a group holds for all in it."""
    if isinstance(data, list):
        for item in data:
            yield from _entries(item, withheld, group)
    elif isinstance(data, dict):
        withheld = withheld or _is_withheld(data)
        if isinstance(answer := data.get("acceptedAnswer"), dict):  # schema.org's FAQPage
            yield {"question": data.get("name"), "answer": answer.get("text")}, withheld
        elif _is_entry(data):
            yield {"category": group} | data, withheld
            yield from _entries(data.get("translated_content"), withheld, group)
        elif translations := _by_language(data):
            yield from ((record, withheld) for record in translations)
        elif inner := list(_entries_inside(data, withheld, _group_name(data) or group)):
            yield from inner
        elif any(is_named(key, name) and len(key) > 1 for key in data for name in ("question", "answer")):
            yield data, withheld  # half an entry, which the report names


def _entries_inside(data: Record, withheld: bool, group: str) -> Iterator[tuple[Record, bool]]:
    closed = _closed_sections(data)
    for key, value in data.items():
        if key.rstrip().endswith(("?", "？")) and isinstance(value, str):
            yield {"question": key, "answer": value, "category": group}, withheld
        is_marked = withheld or is_withheld([("status", key.removesuffix("s"))])
        for item in value if isinstance(value, list) else [value]:
            is_closed = isinstance(item, dict) and str(item.get("section_id")) in closed
            yield from _entries(item, is_marked or is_closed, group)


def _group_name(data: Record) -> str:
    return _field(data, "category", "title") or _text(data.get("name")) or ""


def _by_language(data: Record) -> list[Record]:
    """As in {"question": {"en": ...}, "answer": {"en": ...}}."""
    nested = {key: value for key, value in data.items() if isinstance(value, dict)}
    languages = dict.fromkeys(code for key in nested if is_named(key, "question") for code in nested[key])
    records = (data | {key: value.get(code) for key, value in nested.items()} for code in languages)
    return [record for record in records if _is_entry(record)]


def _closed_sections(export: Record) -> set[str]:
    """Zendesk once kept the readers of an article with its section."""
    listed = export.get("sections")
    sections = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    return {str(section["id"]) for section in sections if "id" in section and _is_withheld(section)}


def _is_withheld(entry: Record) -> bool:
    for_a_segment = entry.get("user_segment_id") is not None or bool(entry.get("user_segment_ids"))
    kind = entry.get("type")
    is_unpublished = kind in ("article", "article_content") and entry.get("state", "published") != "published"
    return for_a_segment or is_unpublished or kind == "internal_article" or is_withheld(entry.items())


def _is_entry(data: Record) -> bool:
    single = [key for key, value in data.items() if _text(value) is not None]
    return all(any(is_named(key, name) for key in single for name in names) for names in (ASKING, ANSWERING))


def _text(value: Any) -> str | None:
    """None for what holds more than text."""
    if isinstance(value, list):
        return "\n".join(value) if all(isinstance(line, str) for line in value) else None
    return None if isinstance(value, dict) else "" if value is None else str(value)


def _field(entry: Record, *names: str) -> str:
    texts = (_text(value) for name in names for key, value in entry.items() if is_named(key, name))
    return next((text for text in texts if text and tidy(text)), "")


def _entry(record: Record) -> Entry:
    # Zendesk's `url` is that of its API.
    url = web_address(record["html_url"] if "html_url" in record else _field(record, "url"))
    fields = [(name, _text(value) or "") for name, value in record.items()]
    return Entry(_field(record, *ASKING), _field(record, *ANSWERING), url, fields)


def _article(entry: Entry) -> list[Section]:
    title = tidy(entry.question)[:LONGEST_TITLE]
    article = read_content(entry.answer if HTML.search(entry.answer) else as_html(entry.answer), title, entry.url)
    return with_prices([replace(section, title=title, url=entry.url) for section in article.sections], entry)


def _table(data: Any) -> Document:
    lists = [each for each in data.values() if isinstance(each, list)] if isinstance(data, dict) else [data]
    records = lists[0] if len(lists) == 1 and isinstance(lists[0], list) else []
    if records and all(isinstance(record, list) for record in records):
        cells = ({at: Cell(text) for at, text in enumerate(map(_text, record)) if text} for record in records)
        return read_sheet(dict(enumerate(cells, 1)), headed=True)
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
