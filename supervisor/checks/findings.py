"""One thing that is wrong, and where."""

from dataclasses import dataclass

from supervisor.workspace.documents import Location

CONFIG = ("config", "")


@dataclass(frozen=True)
class Finding:
    file: tuple[str, str]
    """("tool" | "agent" | "config", name)."""
    at: Location
    cause: str
    is_error: bool = True


def warning(file: tuple[str, str], at: Location, cause: str) -> Finding:
    return Finding(file, at, cause, is_error=False)
