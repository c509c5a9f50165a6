"""Cases: what a customer says, and what should come of it. Checked against the workspace before anything runs."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from supervisor.caller import Caller
from supervisor.conversations.turn import Status
from supervisor.errors import Invalid
from supervisor.evaluation.files import LABELS, Fields, as_name, read_file
from supervisor.turns.service import MAX_MESSAGE_CHARACTERS, MessageText
from supervisor.values import items_of
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.spelling import likely

NO_TOOL = "none"
MAX_MISTAKES = 10
MESSAGE: TypeAdapter[str] = TypeAdapter(MessageText, config={"coerce_numbers_to_str": True})


@dataclass(frozen=True, kw_only=True)
class Expected:
    """One turn. A list holds every acceptable answer, best first; an empty one is not scored."""

    line: int
    text: str
    routes: list[str]
    all_routes: list[str]
    tools: list[str]
    arguments: dict[str, Any]
    status: list[str]
    facts: list[list[str]]
    cites: list[list[str]]
    """Of these two, every entry is needed, in any one of its wordings."""


@dataclass(frozen=True)
class Case:
    number: int
    caller: Caller
    turns: list[Expected]


def load_cases(file: Path, workspace: Workspace, user: str, roles: list[str]) -> tuple[list[Case], list[str]]:
    """Also gives the names of the columns that mean nothing here."""
    try:
        found = read_file(file)
    except Invalid as error:
        raise Invalid(f"{file}: {error}") from None
    cases: list[Case] = []
    mistakes = []
    for rows in found.cases:
        line, first = rows[0]
        try:
            if not any(fields.keys() & LABELS for _, fields in rows):
                raise ValueError("it has no label. Give `routes`, `tools` or `facts`.")
            caller, turns = _caller(first, user, roles), []
            for line, fields in rows:
                if any(fields.get(key, first.get(key)) != first.get(key) for key in ("user", "roles", "claims")):
                    raise ValueError("a case has one caller: give `user`, `roles` and `claims` in its first turn.")
                turns.append(_expected(line, fields, workspace))
            cases.append(Case(len(cases) + 1, caller, turns))
        except ValueError as error:
            mistakes.append(f"{file}: line {line}: {error}")
    if mistakes:
        more = len(mistakes) - MAX_MISTAKES
        raise Invalid("\n".join(mistakes[:MAX_MISTAKES] + ([f"And {more} more."] if more > 0 else [])))
    if not cases:
        raise Invalid(f"{file}: it holds no messages.")
    return cases, sorted(found.ignored)


def _caller(fields: Fields, user: str, roles: list[str]) -> Caller:
    return Caller(
        str(fields.get("user", user)).strip(),
        frozenset(_list(fields["roles"]) if "roles" in fields else roles),
        claims=_mapping(fields, "claims"),
    )


def _expected(line: int, fields: Fields, workspace: Workspace) -> Expected:
    try:
        text = MESSAGE.validate_python(fields.get("text"))
    except ValidationError:
        raise ValueError(f"`text` must be a message of 1 to {MAX_MESSAGE_CHARACTERS:,} characters.") from None
    if "routes" in fields and "all_routes" in fields:
        raise ValueError("give `routes` or `all_routes`, not both.")
    agents = [*workspace.agents, *BUILT_IN]
    tools = _names(fields, "tools", "tool", [NO_TOOL, *workspace.tools])
    expected = Expected(
        line=line,
        text=text.strip(),
        routes=_names(fields, "routes", "agent", agents),
        all_routes=_names(fields, "all_routes", "agent", agents),
        tools=tools,
        arguments=_mapping(fields, "arguments"),
        status=_names(fields, "status", "status", get_args(Status)),
        facts=_needed(fields, "facts"),
        cites=_needed(fields, "cites"),
    )
    for name, value in expected.arguments.items():
        check_argument(name, value, tools, workspace)
    return expected


def check_argument(name: str, value: Any, tools: list[str], workspace: Workspace) -> None:
    parameters = {n: p for t in tools if t in workspace.tools for n, p in workspace.tools[t].parameters.items()}
    if name not in parameters:
        raise ValueError(f"no tool in `tools` has the parameter {name!r}.{likely(name, list(parameters))}")
    if parameters[name].sensitive:
        raise ValueError(f"{name} is sensitive: it is masked, so it cannot be compared.")
    try:
        if value is not None:
            comparable(parameters[name], value, workspace)
    except ValueError as error:
        raise ValueError(f"the argument {name}, {value!r}: {error}.") from None


def comparable(parameter: Parameter, value: Any, workspace: Workspace) -> set[Any]:
    """Without letter case or order. In a cell, a list is written `a | b`."""
    given = value.split("|") if parameter.many and isinstance(value, str) else value
    items = items_of(parameter.check(given, workspace.config.zone))
    return {item.casefold() if isinstance(item, str) else item for item in items}


def same_arguments(workspace: Workspace, tool: str, given: dict[str, Any], expected: dict[str, Any]) -> bool:
    def typed(name: str, value: Any) -> Any:
        return None if value is None else comparable(workspace.tools[tool].parameters[name], value, workspace)

    try:
        return all(typed(name, value) == typed(name, given.get(name)) for name, value in expected.items())
    except (KeyError, ValueError):  # the arguments are those of another acceptable tool
        return False


def _names(fields: Fields, key: str, kind: str, known: Iterable[str]) -> list[str]:
    exact = list(known)
    by_spelling = {as_name(name): name for name in exact}
    names = []
    for given in _list(fields.get(key, [])):
        if not (name := given if given in exact else by_spelling.get(as_name(given))):
            hint = likely(given, exact) or f" There are: {', '.join(exact)}."
            raise ValueError(f"there is no {kind} {given[:80]!r}.{hint}")
        names.append(name)
    if fields.get(key) == []:
        raise ValueError(f"`{key}` is an empty list. Name what is acceptable, or leave it out.")
    return list(dict.fromkeys(names))


def _needed(fields: Fields, key: str) -> list[list[str]]:
    """`a | b; c` needs a or b, and c. A comma parts nothing, since it may stand in a number."""
    value = fields.get(key, "")
    if isinstance(value, str) and value.lstrip().startswith('["'):
        with suppress(ValueError, RecursionError):  # a list, as a program exports it to a cell
            value = json.loads(value)
    entries = re.split(r"[;\n]", value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    needed = []
    for entry in entries:
        given = entry if isinstance(entry, list) else entry.split("|") if isinstance(entry, str) else [entry]
        wordings = [str(each).strip() for each in given if str(each).strip()]
        if any(type(each) not in (str, int, float) for each in given) or not all(map(as_name, wordings)):
            raise ValueError(f'each of `{key}` must be words or a number, as in "30 days | a month; free".')
        needed += [wordings] if wordings else []
    if key in fields and not needed:
        raise ValueError(f"`{key}` names nothing. Fill it in, or leave it out.")
    return needed


def _list(value: Any) -> list[str]:
    items = re.split(r"[|,;/\n]", value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    return [text for item in items if (text := NO_TOOL if item is None else str(item).strip())]


def _mapping(fields: Fields, key: str) -> dict[str, Any]:
    """A JSON object, or `name=value; name=value` as one types it in a cell."""
    value = fields.get(key, {})
    try:
        if isinstance(value, str) and value.lstrip().startswith("{"):
            value = json.loads(value)
        elif isinstance(value, str):
            pairs = (part.split("=", 1) for part in re.split(r"[;,\n](?=\s*\w+\s*=)", value.strip(" ;\n")))
            value = {name.strip(): text.strip() or None for name, text in pairs}
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise ValueError(f'`{key}` must be like {{"name": "value"}} or name=value; other=value.')
    return value
