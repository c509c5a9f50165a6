"""MCP tools, over stdio or streamable HTTP, with the official SDK."""

import asyncio
import json
import logging
from contextlib import AsyncExitStack
from typing import Any

from supervisor.errors import NotReached, OutcomeUnknown
from supervisor.runners.protocol import Invocation, Result, result_of
from supervisor.templates import fill
from supervisor.values import plain
from supervisor.workspace import Workspace
from supervisor.workspace.base import expand
from supervisor.workspace.kinds import Mcp

log = logging.getLogger(__name__)


class McpServers:
    """Connects at the first call, and again after a connection is lost."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._connections: dict[str, tuple[asyncio.Task[None], asyncio.Future[Any]]] = {}

    async def call(self, spec: Mcp, call: Invocation) -> Result:
        from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

        given = call.arguments if spec.arguments is None else fill(spec.arguments, call.scope)
        arguments = {name: plain(value) for name, value in given.items() if value is not None}
        meta = {"supervisor/idempotency-key": call.action_id} if call.action_id else None
        holder, connected = self._connection(spec.server)
        if (client := await asyncio.shield(connected)) is None:
            raise NotReached(f"the MCP server {spec.server} cannot be reached")
        try:
            result = await client.call_tool(spec.tool or call.tool.name, arguments, meta=meta)
        except Exception as error:
            if isinstance(error, ConnectionClosedError | SessionNotFoundError) or not isinstance(error, MCPError):
                self._forget(spec.server, holder)
            raise OutcomeUnknown(f"the MCP call failed: {type(error).__name__}") from None
        if result.is_error:  # it does not say whether the tool got as far as its effect
            raise OutcomeUnknown("the MCP tool reported an error")
        return result_of(_value(result))

    async def close(self) -> None:
        holders = [holder for holder, _ in self._connections.values()]
        for holder in holders:
            holder.cancel()
        await asyncio.gather(*holders, return_exceptions=True)

    def _connection(self, name: str) -> tuple[asyncio.Task[None], asyncio.Future[Any]]:
        if name not in self._connections or self._connections[name][0].done():
            connected = asyncio.get_running_loop().create_future()
            self._connections[name] = asyncio.create_task(self._hold(name, connected)), connected
        return self._connections[name]

    def _forget(self, name: str, holder: asyncio.Task[None]) -> None:
        holder.cancel()
        if name in self._connections and self._connections[name][0] is holder:
            del self._connections[name]

    async def _hold(self, name: str, connected: asyncio.Future[Any]) -> None:
        """The SDK's context must be entered and left by one task."""
        import httpx2
        from mcp import Client, StdioServerParameters
        from mcp.client.streamable_http import streamable_http_client

        spec = self._workspace.config.mcp_servers[name]
        try:
            async with AsyncExitStack() as stack:
                server: Any
                if spec.command:
                    command, *args = map(expand, spec.command)
                    env = {key: expand(value) for key, value in spec.env.items()}
                    server = StdioServerParameters(command=command, args=args, env=env, cwd=self._workspace.root)
                else:
                    headers = {key: expand(value) for key, value in spec.headers.items()}
                    http = await stack.enter_async_context(
                        httpx2.AsyncClient(headers=headers, timeout=httpx2.Timeout(10, read=None))
                    )
                    server = streamable_http_client(expand(spec.url or ""), http_client=http)
                connected.set_result(await stack.enter_async_context(Client(server)))
                await asyncio.Future()
        except Exception as error:
            log.warning("The MCP server %s is not connected: %s", name, type(error).__name__)
        finally:
            if not connected.done():
                connected.set_result(None)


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
