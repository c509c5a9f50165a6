"""Runs one HTTP tool against a mock service, with no workspace around it."""

import threading
from types import SimpleNamespace

import pytest

from supervisor.caller import Caller
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import Invocation
from supervisor.settings import Settings
from supervisor.workspace.tools import Tool
from tests.support.servers import SECRET, MockService


@pytest.fixture(scope="module")
def far_side():
    with MockService() as service:
        yield service


@pytest.fixture
def api(far_side):
    far_side.received, far_side.release = [], threading.Event()
    yield far_side
    far_side.release.set()


@pytest.fixture
async def runners():
    workspace = SimpleNamespace(tools={}, identity_names=["user_id"])
    yield (runners := Runners(workspace, Settings(jwt_secret=SECRET, max_turns=2), {}, None, None))
    await runners.close()


@pytest.fixture
def call(runners, api):
    def run(path="/list", *, acts=False, seconds=20, most=50, deadline=float("inf"), **spec):
        url = path if "://" in path else api.url + path
        keys = (
            {"action": {}, "http": {"url": url, "method": "POST", **spec}} if acts else {"http": {"url": url, **spec}}
        )
        name = path.rpartition("/")[2]
        tool = Tool(name=name, description="-", access="own", timeout_seconds=seconds, max_rows=most, **keys)
        scope = {"user_id": "u1", "language": "en"}
        return runners.run(Invocation(tool, Caller("u1"), {}, scope, "a1" if acts else None, deadline=deadline))

    return run
