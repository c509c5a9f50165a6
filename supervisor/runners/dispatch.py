"""Runs a tool of any kind, within its own time limit."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Any

from supervisor.caller import Caller
from supervisor.errors import NotReached, OutcomeUnknown, ToolFailed, Unavailable
from supervisor.retrieval.library import Library
from supervisor.runners.conditions import finished_read
from supervisor.runners.databases import Database, fetch
from supervisor.runners.departure import Departure
from supervisor.runners.email import Mailer
from supervisor.runners.http import HttpRunner
from supervisor.runners.mcp import McpServers
from supervisor.runners.oauth import ClientCredentials
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.python import PythonRunner
from supervisor.runners.sightings import note
from supervisor.sealing import Sealer
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.tools import Tool

ALWAYS_ALLOWED = 32


class Runners:
    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        databases: dict[str, Database],
        library: Library,
        mailer: Mailer,
        calls: Counter[str] | None = None,
    ) -> None:
        self.workspace, self.databases = workspace, databases
        self.sealer = Sealer(settings.secret())
        self._library, self.mailer = library, mailer
        self.stand_in: Callable[[Invocation], Awaitable[Result]] | None = None
        """In a replay or a test, it takes every call, so none goes out."""
        self._http: dict[str, HttpRunner] = {}
        self._credentials = cache(ClientCredentials)  # tools with the same `oauth` share a token
        # Those who wait for one tool must leave places for turns that need another, also of the same agent.
        self._most_calls = max(settings.max_turns // 2, ALWAYS_ALLOWED)
        self._calls = Counter[str]() if calls is None else calls
        self._has_model = bool(settings.model)
        self._mcp = McpServers(workspace)
        self._python = {name: PythonRunner(tool.function) for name, tool in workspace.tools.items() if tool.function}
        self._search_threads = ThreadPoolExecutor(2, thread_name_prefix="search")
        self._mail_threads = ThreadPoolExecutor(4, thread_name_prefix="mail")

    def scope(self, caller: Caller, language: str, now: datetime, *layers: dict[str, Any]) -> dict[str, Any]:
        """The names that SQL and templates see. Later layers win, and the caller's identity wins over all."""
        config = self.workspace.config
        scope = {"currency": config.currency, **config.values}
        for layer in layers:
            scope |= layer
        return scope | {"language": language, "now": now.astimezone(config.zone)} | self.workspace.identity(caller)

    def is_off(self, tool: Tool) -> bool:
        return self.mailer.is_off and self.workspace.last_step(tool).email is not None

    async def run(self, call: Invocation) -> Result:
        departure, seconds = Departure(), call.tool.timeout_seconds
        if not call.action_id and self._calls[call.tool.name] >= self._most_calls:
            raise Unavailable("The server is at capacity for this kind of request.", code="overloaded")
        self._calls[call.tool.name] += 1
        is_for_an_action = call.action_id or call.follows
        try:
            async with asyncio.timeout(seconds):
                run = partial(self._run, departure=departure)
                result = await (run(call) if is_for_an_action else finished_read(run, self.workspace.tools, call))
        except TimeoutError:
            if departure.call_off():
                raise NotReached(f"the call could not be made in {seconds:g} seconds") from None
            raise OutcomeUnknown(f"no answer in {seconds:g} seconds") from None
        finally:
            self._calls[call.tool.name] -= 1
        return result if is_for_an_action else replace(result, rows=call.tool.with_its_fields(result.rows))

    async def close(self) -> None:
        await self._mcp.close()
        for caller in self._http.values():
            await caller.close()
        for runner in self._python.values():
            runner.close()
        self._search_threads.shutdown(wait=False, cancel_futures=True)
        self._mail_threads.shutdown(wait=False, cancel_futures=True)

    async def read_here(self, call: Invocation) -> Result:
        """A query or a search. Neither calls out."""
        tool = call.tool
        if not tool.sql:
            in_thread = asyncio.get_running_loop().run_in_executor
            return await in_thread(self._search_threads, self._search, tool.search or "", call)
        most = max(call.most_rows or 0, tool.max_rows)
        query = partial(fetch, sql=tool.sql[0].run, scope=call.scope, most=most + 1)
        rows = await self.databases[tool.database].for_tool(tool.name).read(query)
        note(tool.sql[0].run, call.arguments, rows[:most], tool.choices)
        return Result(rows[:most], cut=len(rows) > most)

    async def _run(self, call: Invocation, departure: Departure) -> Result:
        tool, in_thread = call.tool, asyncio.get_running_loop().run_in_executor
        if self.stand_in or tool.sql or tool.search:
            departure.leave()
            return await (self.stand_in or self.read_here)(call)
        if tool.http:
            if tool.name not in self._http:
                auth = self._credentials(tool.http.oauth) if tool.http.oauth else None
                self._http[tool.name] = HttpRunner(tool.http, auth)
            return await self._http[tool.name](self._outgoing(call), departure)
        if tool.email:
            return await in_thread(self._mail_threads, self.mailer.send, tool.email, call, departure)
        if tool.mcp:
            return await self._mcp.call(tool.mcp, self._outgoing(call), departure)
        if tool.function:
            return await self._python[tool.name](call, departure)
        raise ToolFailed("a chain runs step by step, through the gate")

    def _outgoing(self, call: Invocation) -> Invocation:
        """Using a claim that the token lacks fails the call. Left out of a query, it would match everyone's rows."""
        lacking = {name for name in self.workspace.identity_names if call.scope.get(name) in (None, "")}
        return replace(call, scope={name: value for name, value in call.scope.items() if name not in lacking})

    def _search(self, index: str, call: Invocation) -> Result:
        (question,) = call.arguments.values()
        language = call.scope["language"]
        answer = self._library.answer(question, call.caller, index=index, language=language, focus=call.focus)
        if not answer.text:  # too weak to quote, but a model may still find the answer in them
            return Result(passages=answer.context if self._has_model else [], nearest=answer.nearest)
        rows = [{"id": p.id, "title": p.title, "text": p.text} for p in answer.context]
        return Result(rows, answer=answer.text, cited=list(answer.passages), passages=list(answer.context))
