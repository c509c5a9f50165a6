"""A self-hosted customer-support supervisor.

The public Python API is what this module, `supervisor.testing` and `supervisor.toolkit` list in `__all__`.
Every other module is private, and may change in any release.
"""

from typing import TYPE_CHECKING

from supervisor.errors import Refusal

__all__ = ["Context", "Refusal", "tool"]


if TYPE_CHECKING:
    from supervisor.workspace.python_tools import Context, tool
else:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that a command that needs neither starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'supervisor' has no attribute {name!r}")
        from supervisor.workspace import python_tools

        return getattr(python_tools, name)
