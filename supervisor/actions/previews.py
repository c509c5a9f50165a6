"""What an action would do: its preview, its rules, and the values that follow from them."""

from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

from sqlalchemy import Connection

from supervisor.caller import Caller
from supervisor.errors import Refusal, RefusedValue, ToolFailed
from supervisor.runners.databases import fetch
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import Invocation
from supervisor.runners.sightings import note
from supervisor.templates import evaluate, render, words_in
from supervisor.values import Row
from supervisor.workspace.sql_text import bound_names
from supervisor.workspace.tools import ActionSpec, Tool

MAX_ROWS = 1000


class Preview:
    """One action's preview. It reads the same way when the action is proposed and when it is carried out."""

    def __init__(
        self, runners: Runners, tool: Tool, caller: Caller, arguments: dict[str, Any], language: str, now: datetime
    ) -> None:
        self.tool, self.arguments, self.spec = tool, arguments, tool.action or ActionSpec()
        self._runners, self._scope = runners, partial(runners.scope, caller, language, now)
        self._query, self._call = self.spec.preview_sql, None
        given = arguments
        if self.spec.preview_tool:
            reader = runners.workspace.tools[self.spec.preview_tool]
            given = reader.defaults() | {n: v for n, v in arguments.items() if n in reader.parameters and v is not None}
            if reader.sql and reader.database == tool.database:
                self._query = reader.sql[0].run
            else:
                self._call = Invocation(reader, caller, given, self._scope(given), most_rows=MAX_ROWS)
        self._inputs = self._scope(given)

    @property
    def fits_in_transaction(self) -> bool:
        return self._call is None

    def read_on(self, connection: Connection) -> list[Row]:
        return _whole(fetch(connection, self._query, self._inputs, MAX_ROWS + 1)) if self._query else []

    async def read(self) -> list[Row]:
        if self._call:
            if (result := await self._runners.run(self._call)).cut:
                raise ToolFailed("the preview gave only a part of its rows")
            return _whole(result.rows)
        database = self._runners.databases[self.tool.database].for_tool(self.tool.name)
        if not self._query:
            return []
        rows = await database.read(self.read_on)
        note(self._query, self.arguments, rows)
        return rows

    def scope(self, rows: list[Row], let: dict[str, Any]) -> dict[str, Any]:
        """An argument wins over a column of its name, so that `SET address = :address` means the new one."""
        return self._scope(rows[0] if rows else {}, self.arguments, let, {"rows": rows})

    def judge(self, rows: list[Row]) -> dict[str, Any]:
        """The values of `let`. Raises `Refusal` at the first rule that forbids the action."""
        let: dict[str, Any] = {}
        for name, source in self.spec.let.items():
            let[name] = evaluate(source, self.scope(rows, let))
        scope = self.scope(rows, let)
        for rule in self.spec.refuse:
            if evaluate(rule.condition, scope):
                said, blamed = render(rule.say, scope), self._blamed(rule.condition)
                raise RefusedValue(said, blamed) if blamed else Refusal(said)
        return let

    def _blamed(self, condition: str) -> str | None:
        """The one value that a rule turns on: named in it, or else the only one that picks the preview's row."""
        names = words_in(f"{{{{ {condition} }}}}")
        for name, source in reversed(self.spec.let.items()):
            names |= words_in(f"{{{{ {source} }}}}") if name in names else set()
        given = {name: self.tool.parameters[name] for name, value in self.arguments.items() if value is not None}
        picking = bound_names(self._query) if self._query else self._call.arguments if self._call else ()
        involved = [name for name in given if name in names] or [name for name in given if name in picking]
        # Where it is the record that is refused, the customer has no other that would do.
        is_record = any(
            given[name].listed_by or name == self.spec.resource for name in involved if given[name].type != "date"
        )
        return involved[0] if len(involved) == 1 and not is_record else None

    def amount(self, scope: dict[str, Any]) -> Decimal | None:
        try:
            return abs(Decimal(str(evaluate(self.spec.amount, scope)))) if self.spec.amount else None
        except ArithmeticError:
            raise ToolFailed("`amount` is not a number") from None


def _whole(rows: list[Row]) -> list[Row]:
    if len(rows) > MAX_ROWS:
        raise ToolFailed(f"the preview has over {MAX_ROWS} rows")
    return rows
