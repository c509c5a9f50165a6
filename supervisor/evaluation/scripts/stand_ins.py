"""What a test has in place of the outside world: its own answers. A call that has none fails the test."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from supervisor.dialogue.commands import Delegate
from supervisor.errors import ModelFailed, OutcomeUnknown, ToolFailed
from supervisor.evaluation.cases import same_arguments
from supervisor.evaluation.disarming import PREVIEW, rebuilt, running_as
from supervisor.evaluation.scripts.format import Answer
from supervisor.evaluation.terminal import call_text
from supervisor.runners.answers import result_of
from supervisor.runners.departure import Departure
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.python import PythonRunner
from supervisor.values import plain
from supervisor.workspace import Workspace
from supervisor.workspace.config import DatabaseSpec
from supervisor.workspace.tools import OF_A_CALL, Tool

KIND_NAMES = {"http": "an HTTP", "mcp": "an MCP", "function": "a Python"}


def answered_by_the_test() -> None:
    """Makes a tool one that calls out, so that its calls come to `StandIn`."""


def wired(
    workspace: Workspace, answers: list[Answer], databases: dict[str, DatabaseSpec], missing: Collection[str]
) -> Workspace:
    """An action's SQL runs on the copies, but for what the test answers and for a database that has no copy."""
    tools, answered = dict(workspace.tools), {answer.tool for answer in answers}
    for name, tool in workspace.tools.items():
        if not (spec := tool.action):
            continue
        reader = workspace.tools.get(spec.preview_tool or "", tool)
        is_given = any(answer.preview == name for answer in answers) or spec.preview_tool in answered - {None}
        if spec.preview and (is_given or ((spec.preview_sql or reader.sql) and reader.database in missing)):
            tools[name + PREVIEW] = running_as(reader, function=answered_by_the_test, name=name + PREVIEW, action=None)
            spec = spec.model_copy(update={"preview": name + PREVIEW})
        is_skipped = any(answer.tool == name and answer.outcome for answer in answers)
        if is_skipped or ((tool.sql or spec.then) and tool.database in missing):
            spec = spec.model_copy(update=dict.fromkeys(OF_A_CALL) | {"succeeded_if": "true"})
            tools[name] = running_as(tool, function=answered_by_the_test, action=spec)
        else:
            tools[name] = tool.model_copy(update={"action": spec})
    return rebuilt(workspace, tools, databases)


@dataclass
class StandIn:
    """Takes every call of one test."""

    workspace: Workspace
    """As its files give it."""
    runners: Runners
    all_answers: list[Answer]
    missing: Mapping[str, str]
    really_run: Collection[str]
    answers: list[Answer] = field(default_factory=list)
    """Those given so far. The last that fits is taken."""
    problems: list[str] = field(default_factory=list)

    async def __call__(self, call: Invocation) -> Result:
        name = call.tool.name.removesuffix(PREVIEW)
        tool = self.workspace.tools[name]
        if call.tool.name != name:
            if any(answer.preview == name for answer in self.all_answers):
                return Result(_typed(self._fitting("preview", tool, call).rows))
            if not (tool.action and tool.action.preview_tool):
                raise self._problem(self.missing[tool.database])
            tool = self.workspace.tools[tool.action.preview_tool]
        if any(answer.tool == tool.name for answer in self.all_answers) and not self._lacks_db(call):
            return _result(self._fitting("tool", tool, call), tool, call)
        if tool.database in self.missing and (tool.sql or self._lacks_db(call)):
            raise self._problem(self.missing[tool.database])
        if tool.sql or tool.search:
            return await self.runners.read_here(call)
        if tool.email:  # with no mail server, it is saved in the scratch folder
            return self.runners.mailer.send(tool.email, call, Departure())
        if tool.function and tool.name in self.really_run:
            return await _run(PythonRunner(tool.function), call)
        advice = ", or list it under `really_run`" if tool.function else ""
        raise self._problem(
            f"{tool.name} is {KIND_NAMES[tool.kind]} tool, which a test does not call. Give it `answers`{advice}."
        )

    async def answer(self, _: object, request: Delegate, __: object) -> str:
        """As a remote agent."""
        if given := [answer.gives for answer in self.answers if answer.agent == request.agent]:
            return str(given[-1])
        self.problems.append(f"{request.agent} is a remote agent, which a test does not call. Give it `answers`.")
        raise ModelFailed("The test has no answer for the remote agent.")

    def _lacks_db(self, call: Invocation) -> bool:
        """For an action whose SQL was taken out, though the test does not skip it."""
        is_skipped = any(answer.tool == call.tool.name and answer.outcome for answer in self.all_answers)
        return bool(call.action_id) and call.tool.function is answered_by_the_test and not is_skipped

    def _fitting(self, key: str, tool: Tool, call: Invocation) -> Answer:
        for answer in reversed(self.answers):
            wanted = {name: value for name, value in answer.arguments.items() if name in call.arguments}
            if getattr(answer, key) == tool.name and same_arguments(self.workspace, tool.name, call.arguments, wanted):
                return answer
        what = call_text(tool.name, plain(call.arguments))
        raise self._problem(f"None of the test's `answers` fits {'the preview of ' * (key == 'preview')}{what}.")

    def _problem(self, problem: str) -> ToolFailed:
        self.problems.append(problem)
        return ToolFailed("the test has no answer for it")


def _result(answer: Answer, tool: Tool, call: Invocation) -> Result:
    if answer.outcome in ("failed", "unknown"):
        raise (ToolFailed if answer.outcome == "failed" else OutcomeUnknown)("the test says so")
    if answer.gives is not None:
        return result_of(plain(answer.gives), call, tool.http.rows if tool.http else "")
    rows, most = _typed(answer.rows or []), max(call.most_rows or 0, tool.max_rows)
    return Result(rows[:most], cut=len(rows) > most) if tool.sql else Result(rows)


async def _run(runner: PythonRunner, call: Invocation) -> Result:
    try:
        return await runner(call, Departure())
    finally:
        runner.close()


def _typed(value: Any) -> Any:
    """YAML has no decimals, so one is written {$decimal: "42.50"}."""
    if isinstance(value, dict):
        is_decimal = value.keys() == {"$decimal"}
        return Decimal(str(value["$decimal"])) if is_decimal else {key: _typed(inner) for key, inner in value.items()}
    return [_typed(inner) for inner in value] if isinstance(value, list) else value
