"""A workspace's tools, gate included, for an agent of your own."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic_ai.toolsets import AbstractToolset

from supervisor.actions.record import ActionView
from supervisor.app import build, running
from supervisor.errors import SetupError
from supervisor.gate.context import CallContext
from supervisor.services import Services
from supervisor.settings import load_settings
from supervisor.specialists.toolset import GatedToolset, definition_of
from supervisor.toolkit.calls import Calls, as_text, named_caller

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

__all__ = ["Toolkit", "Tools", "open_toolkit"]


class Tools:
    """Named tools for one user and one run of an agent. They share a turn's budget, from their first call."""

    def __init__(self, calls: Calls, names: Iterable[str]) -> None:
        self._calls, self._tools = calls, calls.tools(names)
        self._loop = asyncio.get_running_loop()
        self._proposed: dict[str, ActionView] = {}

    @property
    def proposed(self) -> list[ActionView]:
        """What the agent has proposed. Show each `summary` to the person."""
        return list(self._proposed.values())

    async def confirm(self, action: ActionView) -> ActionView:
        """Carries out what the person has said yes to. Call it from your own code, and never give it to a model."""
        decisions = self._calls.services.decisions
        return (await decisions.confirm_as_customer(action.id, self._calls.caller, action.token or "")).for_customer()

    def pydantic_ai(self) -> AbstractToolset[Any]:
        return GatedToolset([definition_of(tool) for tool in self._tools], self._call)

    def langchain(self) -> "list[BaseTool]":
        try:
            from supervisor.toolkit.langchain import GatedTool
        except ImportError:
            raise SetupError("LangChain tools need the extra `langchain`: pip install langchain-core") from None
        return [GatedTool.of(tool, partial(self._call, tool.name), self._loop) for tool in self._tools]

    @cached_property
    def _context(self) -> CallContext:
        return self._calls.new_context()

    async def _call(self, name: str, arguments: dict[str, Any]) -> str:
        outcome = await self._calls.call(self._context, name, arguments)
        if outcome.action:
            self._proposed[outcome.action.id] = outcome.action.for_customer()
        return as_text(outcome)


class Toolkit:
    def __init__(self, services: Services) -> None:
        self._services = services

    def tools(
        self,
        *names: str,
        user: str,
        roles: Iterable[str] = (),
        claims: Mapping[str, Any] | None = None,
        language: str | None = None,
    ) -> Tools:
        """Those of the named tools that this user may use. Who the user is, is for your code to establish."""
        caller = named_caller(self._services.workspace, user, roles, claims or {})
        return Tools(Calls(self._services, caller, language), names)


@asynccontextmanager
async def open_toolkit(
    workspace: str | Path | None = None, data_dir: str | Path | None = None
) -> AsyncIterator[Toolkit]:
    """Starts the engine without its HTTP server, with the same settings and defaults as `supervisor serve`."""
    settings = load_settings(workspace=workspace, data_dir=data_dir)
    async with running(settings, await asyncio.to_thread(build, settings)) as services:
        yield Toolkit(services)
