from supervisor import tool


@tool(access="public", action={}, examples=["Ring the bell"])
def in_python() -> str:
    """Rings the bell."""
    return "rung"
