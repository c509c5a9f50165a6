def mcp() -> None:
    raise NotImplementedError
