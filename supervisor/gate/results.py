"""Caps a read's result, words it with the tool's templates, and keeps of it only what the tool names."""

import logging
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from supervisor.formats import format_list, is_plain_list
from supervisor.gate.context import CallContext, Outcome
from supervisor.languages import Phrases
from supervisor.runners.protocol import WHOLE_ROWS, Result
from supervisor.templates import render, strings_in, sums_up, words_in
from supervisor.values import Row, as_json
from supervisor.workspace.tools import Tool

MAX_CHARACTERS = 12_000
MAX_VALUE_CHARACTERS = 4_000
MAX_WHOLE_CHARACTERS = 5_000_000
EVERY_COLUMN = re.compile(r"(?i)(select|distinct|,|\.)\s*\*")
log = logging.getLogger(__name__)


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


def why_not_whole(tool: Tool, result: Result) -> str:
    """For a job or a prompt. The default of `max_rows` suits a chat, so only one that the tool states holds here."""
    most = tool.max_rows if "max_rows" in tool.model_fields_set else WHOLE_ROWS
    if len(result.rows) + result.cut > most:
        return f"it has over {most:,} rows. Raise its `max_rows`, or read less."
    if result.cut:
        return f"it gave only the first {len(result.rows):,} of its rows, though `max_rows` allows {most:,}."
    if len(as_json(result.rows)) > MAX_WHOLE_CHARACTERS:
        return f"its rows have over {MAX_WHOLE_CHARACTERS:,} characters, which no `max_rows` raises. Read less."
    return ""


def too_much(phrases: Phrases, context: CallContext, tool: Tool, why: str = "") -> Outcome:
    cause = f"The result of {tool.name} is cut, and all of it is needed: {why or 'see its `max_rows`.'}"
    log.error("%s", cause)
    return Outcome("error", phrases.say(context.language, "too_much"), reason="cut", cause=cause)


def nothing_found(phrases: Phrases, tool: Tool, scope: dict[str, Any]) -> Outcome:
    stock = "not_in_documents" if tool.search else "nothing_found"
    return Outcome("empty", render(tool.empty, scope) if tool.empty else phrases.say(scope["language"], stock))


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
