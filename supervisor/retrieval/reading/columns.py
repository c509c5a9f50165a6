"""What the name of a column, or of a JSON entry's field, says about it."""

import re
from collections.abc import Iterable
from functools import cache

from supervisor.languages.folder import engine_folders
from supervisor.retrieval.reading.document import tidy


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
