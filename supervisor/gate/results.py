"""Caps a read's result, words it with the tool's templates, and keeps of it only what the tool names."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from supervisor.formats import format_list, is_plain_list
from supervisor.languages import Phrases
from supervisor.runners.protocol import Result
from supervisor.templates import render, strings_in, sums_up, words_in
from supervisor.values import Row, as_json
from supervisor.workspace.tools import Tool

MAX_CHARACTERS = 12_000
MAX_VALUE_CHARACTERS = 4_000
EVERY_COLUMN = re.compile(r"(?i)(select|distinct|,|\.)\s*\*")


def capped(result: Result, max_rows: int) -> Result:
    rows = result.rows[:max_rows]
    if len(rows) == len(result.rows) and len(as_json(rows)) <= MAX_CHARACTERS:
        return result
    kept: list[Row] = []
    room = MAX_CHARACTERS
    for row in rows:
        short: Row = {}
        for name, value in row.items():
            if (room := room - len(as_json({name: (value := _shortened(value))}))) < 0:
                return replace(result, rows=kept or [short], cut=True)
            short[name] = value
        kept.append(short)
    return replace(result, rows=kept, cut=True)


def needs_every_row(tool: Tool) -> bool:
    return any(map(sums_up, strings_in(tool.reply)))


def named_only(tool: Tool, result: Result, also: Collection[str], listed_for: Collection[str]) -> Result:
    """What goes on to a model or a list of choices. A key that the tool's file never names may be an inside note."""
    sql = tool.sql[0].run if tool.sql else ""
    if not tool.reply or tool.fields or tool.search or (sql and not EVERY_COLUMN.search(sql)):
        return replace(result, raw=None)
    templates = strings_in([tool.reply, tool.choices.label])
    names = {*also, "currency", *(tool.choices.match or ()), *re.findall(r"\w+", sql)}.union(*map(words_in, templates))
    names.update(tool.value_column(row, parameter) for row in result.rows[:1] if row for parameter in listed_for)
    return replace(result, raw=None, rows=[_with_keys(row, names) for row in result.rows])


def _with_keys(value: Any, names: set[str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_keys(inner, names) for key, inner in value.items() if key in names}
    return [_with_keys(inner, names) for inner in value] if isinstance(value, list) else value


def worded(tool: Tool, result: Result, scope: dict[str, Any], phrases: Phrases) -> str:
    language = scope["language"]
    if result.answer:
        sources = ", ".join(dict.fromkeys(passage.title for passage in result.cited))
        return f"{result.answer}\n{phrases.say(language, 'source', title=sources)}"
    text = render(tool.reply, scope) if tool.reply else "\n".join(_as_line(row, language) for row in result.rows)
    return f"{text}\n{phrases.say(language, 'cut')}" if result.cut else text


def _shortened(value: Any) -> Any:
    text = value if isinstance(value, str) else as_json(value)
    return text[:MAX_VALUE_CHARACTERS] + "…" if len(text) > MAX_VALUE_CHARACTERS else value


def _as_line(row: Row, language: str) -> str:
    row = {name: format_list(value, language) if is_plain_list(value) else value for name, value in row.items()}
    if row.keys() == {"value"}:
        return str(row["value"])
    return ", ".join(f"{str(name).replace('_', ' ')}: {value}" for name, value in row.items() if value is not None)
