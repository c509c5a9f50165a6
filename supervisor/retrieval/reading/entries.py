"""What the rows of a sheet and the entries of a JSON file share: the names of their fields, and their answers."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from supervisor.languages.folder import engine_folders
from supervisor.retrieval.reading.document import Section, tidy
from supervisor.retrieval.reading.markdown import as_html
from supervisor.retrieval.reading.page import read_content

HTML = re.compile(r"</(?:p|div|a|li|b|i|strong|em|span|h\d|table|su[pb]|del|s|strike)>|<(?:br ?/?|p|li)>", re.I)
MARKDOWN = re.compile(r"\]\((?:https?|mailto):|(?<!\*)\*\*[^*\s][^*\n]{0,200}+\*\*(?!\*)|~~[^~\s][^~\n]{0,200}+~~")


def plain(name: object) -> str:
    return re.sub(r"[\W_]", "", tidy(str(name)).casefold())


@cache
def spellings(key: str, concept: str) -> frozenset[str]:
    """From `columns` or `marks` in each language's documents.yaml."""
    return frozenset(
        plain(w) for each in engine_folders() for w in each.data("documents").get(key, {}).get(concept, ())
    )


def is_named(name: object, concept: str) -> bool:
    return plain(name) in spellings("columns", concept)


def is_withheld(fields: Iterable[tuple[str, object]], *, of_a_table: bool = False) -> bool:
    """A draft, or not for customers. In a table of rooms or plans, "private: yes" says something else."""
    marks = {"status": "withheld", "draft": "affirmed", "published": "denied"}
    if not of_a_table:
        marks |= {"private": "affirmed", "public": "denied", "audience": "restricted"}
    return any(
        plain(value) in spellings("marks", mark)
        for name, value in fields
        if isinstance(value, str | int)
        for concept, mark in marks.items()
        if is_named(name, concept)
    )


def answer_sections(question: str, answer: str, url: str | None) -> list[Section]:
    """Help desks export their answers as HTML or Markdown."""
    if HTML.search(question):
        question = " ".join(section.text for section in read_content(f"<p>{question}").sections)
    if not HTML.search(answer) and not MARKDOWN.search(answer):
        return [Section("\n".join(filter(None, map(tidy, answer.splitlines()))), tidy(question), url=url)]
    found = read_content(answer if HTML.search(answer) else as_html(answer), tidy(question), url).sections
    return [replace(each, heading=" > ".join(filter(None, [tidy(question), each.heading])), url=url) for each in found]
