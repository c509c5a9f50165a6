"""A workspace's tool as a LangChain tool."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from langchain_core.tools import BaseTool

from supervisor.errors import SetupError
from supervisor.workspace.tools import Tool

Call = Callable[[dict[str, Any]], Coroutine[Any, Any, str]]


class GatedTool(BaseTool):
    """The schema is plain JSON, which LangChain does not validate, so that the gate sees and records every call."""

    _call: Call
    _loop: asyncio.AbstractEventLoop
    """The engine's. LangChain may call from another thread."""

    @classmethod
    def of(cls, tool: Tool, call: Call, loop: asyncio.AbstractEventLoop) -> "GatedTool":
        made = cls(name=tool.name, description=tool.manual(), args_schema=tool.json_schema())
        made._call, made._loop = call, loop
        return made

    async def _arun(self, /, **arguments: Any) -> str:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._call(arguments), self._loop))

    def _run(self, /, **arguments: Any) -> str:
        with suppress(RuntimeError):  # this thread has no loop
            if asyncio.get_running_loop() is self._loop:
                raise SetupError("`invoke` would block the toolkit's event loop. Use `ainvoke`, or another thread.")
        return asyncio.run_coroutine_threadsafe(self._call(arguments), self._loop).result()
