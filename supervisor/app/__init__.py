"""Wires the parts together. Nothing else does."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

__all__ = ["Built", "build", "create_app", "running"]

if TYPE_CHECKING:
    from supervisor.app.application import create_app
    from supervisor.app.built import Built, build
    from supervisor.app.generation import running
else:

    def __getattr__(name: str) -> object:
        """Imported on first use: a command needs no API, and a reload's checks need neither that nor an encoder."""
        modules = {"Built": "built", "build": "built", "create_app": "application", "running": "generation"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return resolve_name(f"{__name__}.{modules[name]}:{name}")
