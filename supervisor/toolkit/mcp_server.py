"""Serves one user's tools over MCP. Nothing here can reach `Decisions`, so no client can confirm."""

import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from supervisor.app import Built, running
from supervisor.caller import Caller
from supervisor.settings import Settings
from supervisor.toolkit.calls import Calls, as_text

INSTRUCTIONS = (
    "These tools act for one signed-in user. A tool that changes something only proposes the change. "
    "Tell the user its summary and action_id: a person confirms it elsewhere, and you cannot. "
    "Days and times are those of the time zone {zone}."
)


def mcp_server(calls: Calls) -> Server[Any]:
    workspace = calls.services.workspace

    async def list_tools(_: Any, __: Any) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=tool.name,
                    description=tool.manual(),
                    input_schema=tool.json_schema(),
                    annotations=types.ToolAnnotations(
                        read_only_hint=not workspace.proposes(tool), destructive_hint=False
                    ),
                )
                for tool in calls.tools()
            ]
        )

    async def call_tool(_: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
        outcome = await calls.call(calls.new_context(), request.name, request.arguments or {})
        return types.CallToolResult(
            content=[types.TextContent(text=as_text(outcome))], is_error=outcome.kind in ("refused", "error")
        )

    return Server(
        "support-supervisor",
        version=version("support-supervisor"),
        title=workspace.config.name,
        instructions=INSTRUCTIONS.format(zone=workspace.config.timezone),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


async def serve_stdio(settings: Settings, built: Built, caller: Caller, language: str | None) -> None:
    async with running(settings, built, housekeeping=False) as services:
        server = mcp_server(Calls(services, caller, language))
        async with stdio_server() as (incoming, outgoing):
            with redirect_stdout(sys.stderr):  # else a tool's print waits in a buffer, and reaches the client at exit
                await server.run(incoming, outgoing, server.create_initialization_options())
