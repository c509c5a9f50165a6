import os

from tests.specialists.conftest import desk, desk_on, mixed, script

__all__ = ["desk", "desk_on", "mixed", "script"]


def pytest_collection_modifyitems(config, items):
    """The real model is opt-in. It is deselected, since CI takes a skip for a failure."""
    if not os.environ.get("REAL_MODEL_URL"):
        config.hook.pytest_deselected(items=[item for item in items if item.path.name == "test_real_model.py"])
        items[:] = [item for item in items if item.path.name != "test_real_model.py"]
