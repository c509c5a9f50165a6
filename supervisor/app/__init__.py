"""Wires the parts together. Nothing else does."""

from supervisor.app.built import Built, build
from supervisor.app.wiring import check_store, create_app, running

__all__ = ["Built", "build", "check_store", "create_app", "running"]
