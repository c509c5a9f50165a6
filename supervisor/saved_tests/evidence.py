"""The rows that a conversation was about. The store keeps an action's preview; any other read is made again."""

from dataclasses import dataclass, field
from typing import Any

from supervisor.actions.previews import Preview
from supervisor.conversations.cards import MASK
from supervisor.desk.episode import Episode, Moment
from supervisor.errors import Refusal, ToolFailed
from supervisor.gate.gate import Gate
from supervisor.gate.results import capped, named_only, worded
from supervisor.runners.candidates import are_theirs
from supervisor.runners.protocol import WHOLE_ROWS, Invocation, Result
from supervisor.values import Row, as_json, thaw
from supervisor.workspace.tools import Tool

MOST_READS, MOST_ROWS = 100, 100


class Lost(Exception):
    """Why a turn can no longer be shown as it was."""


@dataclass
class Evidence:
    gate: Gate
    episode: Episode
    _read: dict[str, list[Row]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        calls = [call.arguments for turn in self.episode.turns.values() for call in turn.tool_calls]
        self._spoken = " ".join([*(message.text for message in self.episode.messages), as_json(calls)]).casefold()

    async def rows(self, moment: Moment, tool: Tool, given: dict[str, Any]) -> list[Row]:
        """As near as can be to what the read found then."""
        if (key := as_json([tool.name, given, moment.caller.guest])) not in self._read:
            self._read[key] = self._spoken_of(tool, await self._read_again(moment, tool, given))
        rows = self._read[key]
        is_as_then = (text := self.wording(moment, tool, given, rows)) and text in moment.turn.reply
        return rows if is_as_then else [self._before_actions(moment, row) for row in rows]

    def wording(self, moment: Moment, tool: Tool, given: dict[str, Any], rows: list[Row]) -> str:
        """The reply that these rows make, or nothing."""
        try:
            found, turn = capped(Result(rows), tool.max_rows), moment.turn
            layers = self._typed(tool, given), *found.rows[:1], {"rows": found.rows}
            scope = self.gate.runners.scope(moment.caller, turn.language, turn.created_at, *layers)
            return worded(tool, found, scope, self.gate.phrases) if rows else ""
        except (ToolFailed, Lost):
            return ""

    async def refused_preview(self, moment: Moment, tool: Tool, given: dict[str, Any]) -> tuple[list[Row], str]:
        """Its rows, and the words of the rule that refused them."""
        turn, arguments = moment.turn, self._typed(tool, given)
        await self._check(moment, tool, arguments)
        preview = Preview(self.gate.runners, tool, moment.caller, arguments, turn.language, turn.created_at)
        try:
            now = await preview.read()
            for rows in (now, [self._before_actions(moment, row) for row in now]):
                try:
                    preview.judge(rows)
                except Refusal as refusal:
                    if str(refusal) in turn.reply:
                        return rows, str(refusal)
        except (ToolFailed, Refusal):
            raise Lost(f"the preview of {tool.name} cannot be read just now") from None
        if any(
            self.gate.phrases.say(
                turn.language, name, currency=row.get("currency", self.gate.workspace.config.currency)
            )
            in turn.reply
            for name in ("other_currency", "amount_too_fine")
            for row in now[:1]
        ):
            return now, ""
        raise Lost(f"what {tool.name} was refused for has changed since")

    async def _read_again(self, moment: Moment, tool: Tool, given: dict[str, Any]) -> list[Row]:
        runners, arguments = self.gate.runners, self._typed(tool, given)
        await self._check(moment, tool, arguments)
        scope = runners.scope(moment.caller, moment.turn.language, moment.turn.created_at, arguments)
        try:
            found = await runners.run(Invocation(tool, moment.caller, arguments, scope, most_rows=WHOLE_ROWS))
        except (ToolFailed, Refusal):
            raise Lost(f"{tool.name} cannot be read just now") from None
        steps = [each for each in runners.workspace.tools.values() if tool.name in each.builds_on() and each.chain]
        return found.rows if steps else named_only(tool, found, (), self._listed_for(tool)).rows

    async def _check(self, moment: Moment, tool: Tool, arguments: dict[str, Any]) -> None:
        """What the gate would ask of the customer's own call today."""
        if len(self._read) >= MOST_READS:
            raise Lost(f"a saved test holds at most {MOST_READS} reads")
        if tool.name in (await self.gate.switches.state())[1]:
            raise Lost(f"{tool.name} is paused")
        try:
            allowed = moment.caller.may_use(tool.access) and await are_theirs(
                self.gate.runners, tool, moment.caller, arguments
            )
        except (ToolFailed, Refusal):
            allowed = False
        if not allowed:
            raise Lost(f"the customer can no longer read that with {tool.name}")

    def _typed(self, tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
        if MASK in given.values():
            raise Lost(f"{tool.name} was given a sensitive value, which is not kept")
        try:
            return tool.defaults() | {
                n: tool.parameters[n].check(v, self.gate.workspace.config.zone) for n, v in given.items()
            }
        except (KeyError, ValueError):
            raise Lost(f"the parameters of {tool.name} have changed since") from None

    def _listed_for(self, tool: Tool) -> list[str]:
        return [name for source, name in self.gate.workspace.listed_parameters if source == tool.name]

    def _spoken_of(self, tool: Tool, rows: list[Row]) -> list[Row]:
        """Of a list of the customer's things, only those that the conversation names."""
        for name in self._listed_for(tool)[:1]:
            columns = tool.choices.match or []
            return [
                row
                for row in filter(None, rows)
                if any(
                    row.get(column) and str(row[column]).casefold() in self._spoken
                    for column in [
                        tool.value_column(row, name),
                        *(columns or [k for k, v in row.items() if isinstance(v, str)][:2]),
                    ]
                )
            ][:MOST_ROWS]
        return rows[: tool.max_rows + 1]

    def _before_actions(self, moment: Moment, row: Row) -> Row:
        """With the values that the preview of the conversation's next action on it shows."""
        for action in sorted(self.episode.actions.values(), key=lambda action: action.id):
            tool, ended = self.gate.workspace.tools.get(action.tool), self.episode.ended_at(action)
            thing = action.arguments.get(tool.action.resource or "") if tool and tool.action else None
            if thing is not None and not (ended and ended <= moment.turn.created_at):
                for then in thaw(action.frozen_preview)[:1]:
                    if any(str(value) == str(thing) == str(row.get(name)) for name, value in then.items()):
                        return {name: then.get(name, value) for name, value in row.items()}
        return row
