"""Caps a read's result, and words it with the tool's templates."""

from dataclasses import replace
from typing import Any

from supervisor.languages import Phrases
from supervisor.runners.protocol import Result
from supervisor.templates import render
from supervisor.values import Row, as_json
from supervisor.workspace.tools import Tool

MAX_CHARACTERS = 12_000
MAX_VALUE_CHARACTERS = 4_000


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


def worded(tool: Tool, result: Result, scope: dict[str, Any], phrases: Phrases) -> str:
    language = scope["language"]
    if result.answer:
        sources = ", ".join(dict.fromkeys(passage.title for passage in result.cited))
        return f"{result.answer}\n{phrases.say(language, 'source', title=sources)}"
    text = render(tool.reply, scope) if tool.reply else "\n".join(map(_as_line, result.rows))
    return f"{text}\n{phrases.say(language, 'cut')}" if result.cut else text


def _shortened(value: Any) -> Any:
    text = value if isinstance(value, str) else as_json(value)
    return text[:MAX_VALUE_CHARACTERS] + "…" if len(text) > MAX_VALUE_CHARACTERS else value


def _as_line(row: Row) -> str:
    if row.keys() == {"value"}:
        return str(row["value"])
    return ", ".join(f"{str(name).replace('_', ' ')}: {value}" for name, value in row.items() if value is not None)
