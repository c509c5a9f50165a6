"""MCP tools, over stdio or streamable HTTP."""
