"""A locker service on the official SDK. Run as a script, it speaks stdio."""

import os

from mcp.server.mcpserver import Context, MCPServer


def make_server():
    server, opened = MCPServer("lockers", log_level="CRITICAL"), []

    @server.tool()
    def history(owner: str) -> list[dict[str, str]]:
        return [entry for entry in opened if entry["owner"] == owner]

    @server.tool()
    def unlock(owner: str, door: str, context: Context) -> dict[str, str]:
        if door == "jammed":
            raise RuntimeError("private")
        opened.append({"owner": owner, "door": door, "key": context.request_context.meta["supervisor/idempotency-key"]})
        return {"door": door}

    @server.tool()
    def process() -> dict[str, str]:
        return {"pid": str(os.getpid()), "variables": " ".join(os.environ)}

    @server.tool()
    def wipe() -> None:
        opened.clear()

    return server


if __name__ == "__main__":
    make_server().run()
