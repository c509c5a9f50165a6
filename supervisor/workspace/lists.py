"""A parameter with `many` that is used where only one value fits."""

from collections.abc import Mapping

from supervisor.templates import ONE_EXPRESSION
from supervisor.workspace.causes import Mistakes
from supervisor.workspace.documents import Location
from supervisor.workspace.sql_text import single_names
from supervisor.workspace.tools import ActionSpec, Tool


def misplaced_lists(tool: Tool, tools: Mapping[str, Tool]) -> Mistakes:
    action = tool.action or ActionSpec()
    yield from _in_sql(tool, action)
    in_path = {part.strip() for part in ONE_EXPRESSION.findall(tool.http.url if tool.http else "")}
    for name in sorted(tool.lists & in_path):
        yield ["http", "url"], f"{name} is a list, which cannot fill a path. Send it under `query` or `json`."
    resource = tool.parameters.get(action.resource or "")
    if resource and resource.many and not resource.required and resource.default is None:
        yield ["action", "resource"], f"{action.resource} is an optional list, so there may be nothing to hold."
    yield from _shared(["action", "preview"], tool, tools.get(action.preview_tool or ""))
    for name, parameter in tool.parameters.items():
        yield from _shared(["parameters", name, "from"], tool, tools.get(parameter.listed_by or ""), but=name)
    for number, step in enumerate(tool.chain or []):
        if inner := tools.get(step.tool):
            for name in sorted(tool.lists & (inner.parameters.keys() - inner.lists - step.arguments.keys())):
                yield ["chain", number], f"{name} is a list, and {inner.name} takes one value for it."


def _in_sql(tool: Tool, action: ActionSpec) -> Mistakes:
    # A `let` of the same name hides the parameter from the effect.
    places: list[tuple[Location, str, set[str]]] = [(["action", "preview"], action.preview_sql or "", set())]
    for at, statements in ((["sql"], tool.sql or []), (["action", "then"], action.then or [])):
        for number, statement in enumerate(statements):
            numbered: Location = [*at, number]
            places.append((numbered if statements[1:] else at, statement.run, set(action.let)))
    for place, sql, hidden in places:
        for name in sorted(tool.lists & single_names(sql) - hidden):
            yield place, f"{name} is a list, so it can stand only in `IN :{name}` and `:{name} IS NULL`."


def _shared(at: Location, tool: Tool, reader: Tool | None, but: str = "") -> Mistakes:
    """A preview, or the tool that lists candidates, gets the arguments of the same name as they are."""
    if reader:
        for name in sorted((tool.lists ^ reader.lists) & tool.parameters.keys() & reader.parameters.keys() - {but}):
            yield at, f"{name} must have `many` both here and in {reader.name}, or in neither."
