description: Uses by_mcp.
tools: [by_mcp]
