"""The files that a team edits, as checked models."""

from supervisor.workspace.model import Workspace

__all__ = ["Workspace"]
