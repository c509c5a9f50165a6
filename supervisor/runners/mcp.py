"""MCP tools, over stdio or streamable HTTP, with the official SDK."""

import asyncio
import json
import logging
import sys
from contextlib import AsyncExitStack
from typing import Any

import httpx2

from supervisor.errors import NotReached, OutcomeUnknown, ToolFailed
from supervisor.runners import short_lines
from supervisor.runners.answers import result_of
from supervisor.runners.connections import client_options
from supervisor.runners.departure import Departure
from supervisor.runners.outgoing import filled
from supervisor.runners.protocol import Invocation, Result
from supervisor.values import plain
from supervisor.workspace import Workspace
from supervisor.workspace.base import expand
from supervisor.workspace.kinds import Mcp
from supervisor.workspace.spelling import likely

START_SECONDS = 60
MAX_MESSAGE_BYTES = 4_000_000
CALLS_AT_ONCE = 32
log = logging.getLogger(__name__)


class McpServers:
    """Connects at the first call, and again after a connection is lost."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._connections: dict[str, tuple[asyncio.Task[None], asyncio.Future[Any]]] = {}
        self._holders: set[asyncio.Task[None]] = set()
        # A server's tools share its connection, and its threads. One that hangs must leave some for the others.
        self._slots = {name: asyncio.Semaphore(CALLS_AT_ONCE) for name, tool in workspace.tools.items() if tool.mcp}

    async def call(self, spec: Mcp, call: Invocation, departure: Departure) -> Result:
        given = plain(call.arguments) if spec.arguments is None else filled(spec.arguments, call.scope)
        arguments = {name: value for name, value in given.items() if value is not None}
        meta = {"supervisor/idempotency-key": call.action_id} if call.action_id else None
        name = spec.tool or call.tool.name
        async with self._slots[call.tool.name]:
            client = await self._client_offering(spec.server, name)
            departure.leave()
            try:
                result = await client.call_tool(name, arguments, meta=meta)
            except Exception as error:
                raise OutcomeUnknown(f"the MCP call failed: {_cause(error)}") from None
        if result.is_error:  # it does not say whether the tool got as far as its effect
            raise OutcomeUnknown("the MCP tool reported an error")
        return result_of(_value(result), call)

    async def close(self) -> None:
        for name, (holder, _) in list(self._connections.items()):
            self._forget(name, holder)
        await asyncio.gather(*self._holders, return_exceptions=True)

    async def _client_offering(self, server: str, tool: str) -> Any:
        """Asks for the server's tools first, so that a connection that died while idle is replaced before the call."""
        for _ in range(2):
            holder, connected = self._connection(server)
            if (client := await asyncio.shield(connected)) is None:
                break
            try:
                offered = await _tool_names(client)
            except Exception:
                self._forget(server, holder)
                continue
            if tool not in offered:
                raise ToolFailed(f"the MCP server {server} has no tool named {tool}.{likely(tool, offered)}")
            return client
        raise NotReached(f"the MCP server {server} cannot be reached")

    def _connection(self, name: str) -> tuple[asyncio.Task[None], asyncio.Future[Any]]:
        if name not in self._connections or self._connections[name][0].done():
            connected = asyncio.get_running_loop().create_future()
            self._holders.add(holder := asyncio.create_task(self._hold(name, connected)))
            holder.add_done_callback(self._holders.discard)
            self._connections[name] = holder, connected
        return self._connections[name]

    def _forget(self, name: str, holder: asyncio.Task[None]) -> None:
        if name in self._connections and self._connections[name][0] is holder:
            del self._connections[name]
            holder.cancel()  # once only: a second would interrupt it as it stops the server's process

    async def _hold(self, name: str, connected: asyncio.Future[Any]) -> None:
        """The SDK's context must be entered and left by one task."""
        from mcp import Client, StdioServerParameters
        from mcp.client.streamable_http import streamable_http_client

        spec = self._workspace.config.mcp_servers[name]
        try:
            async with asyncio.timeout(START_SECONDS) as starting, AsyncExitStack() as stack:
                server: Any
                if spec.command:
                    args = ["-I", "-S", short_lines.__file__, str(MAX_MESSAGE_BYTES), *map(expand, spec.command)]
                    env = {key: expand(value) for key, value in spec.env.items()}
                    server = StdioServerParameters(command=sys.executable, args=args, env=env, cwd=self._workspace.root)
                else:
                    options = client_options(MAX_MESSAGE_BYTES)
                    del options["cookies"]  # a load balancer may keep a session on its server with one
                    headers = {key: expand(value) for key, value in spec.headers.items()}
                    http = await stack.enter_async_context(httpx2.AsyncClient(headers=headers, **options))
                    server = streamable_http_client(expand(spec.url or ""), http_client=http)
                connected.set_result(await stack.enter_async_context(Client(server)))
                starting.reschedule(None)
                await asyncio.Future()
        except Exception as error:
            log.warning("The MCP server %s is not connected: %s", name, _cause(error))
        finally:
            if not connected.done():
                connected.set_result(None)


async def _tool_names(client: Any) -> list[str]:
    page = await client.list_tools(cache_mode="refresh")
    names = [tool.name for tool in page.tools]
    while page.next_cursor:
        page = await client.list_tools(cursor=page.next_cursor)
        names += [tool.name for tool in page.tools]
    return names


def _cause(error: BaseException) -> str:
    return _cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else type(error).__name__


def _value(result: Any) -> Any:
    if (structured := result.structured_content) is not None:
        return structured["result"] if isinstance(structured, dict) and structured.keys() == {"result"} else structured
    values = [_parsed(block.text) for block in result.content if block.type == "text"]
    return values[0] if len(values) == 1 else values


def _parsed(text: str) -> Any:
    try:
        return json.loads(text) if text.startswith(("{", "[")) else text
    except (ValueError, RecursionError):
        return text
