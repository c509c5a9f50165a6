"""Desks that many tests share, each on a scripted model. Nothing here says how well a real model does."""

from contextlib import ExitStack

import pytest

from supervisor.dialogue.commands import Delegate
from supervisor.understanding.routing.route import Route
from tests.support.desk import write_files
from tests.support.scripted import PRICES, ScriptedModel

WIRES = ["openai-chat", "openai", "anthropic"]
COUNT_FOR_EVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT MAX(i) FROM n"
PUBLIC = "description: A tool.\naccess: public\n"
LAB = {
    "supervisor.yaml": "format: 1\nlanguages: [en]",
    "agents/lab.yaml": "description: Trials.\ntools: [endless, stuck, many, huge, nothing, broken, both, pay_scale]",
    "agents/free.yaml": "description: Says what it likes.\ntools: [many]\ncheck_facts: false\nexamples: [tell me]",
    "agents/third.yaml": "description: A third one.\ntools: [transfer]",
    "agents/fourth.yaml": "description: A fourth one.\ntools: [nothing]",
    "agents/payroll.yaml": "description: Pay.\ntools: [pay_scale]",
    "agents/far.yaml": "description: Elsewhere.\naccess: public\nremote: {url: '${OPENAI_BASE_URL}', model: far}",
    "tools/transfer.yaml": f"{PUBLIC}sql: SELECT 'moved'\nnot_when: It is pay (use pay_scale).\nexamples: [move it]",
    "tools/endless.yaml": f"{PUBLIC}sql: {COUNT_FOR_EVER}\nexamples: [count for ever]",
    "tools/many.yaml": f"{PUBLIC}sql: VALUES ('ash'), ('elm'), ('oak')\nmax_rows: 2\nexamples: [list the trees]",
    "tools/nothing.yaml": f"{PUBLIC}sql: SELECT 1 WHERE 1 = 0\nexamples: [find nothing]",
    "tools/broken.yaml": f"{PUBLIC}sql: SELECT * FROM private_table_name\nexamples: [break it]",
    "tools/both.yaml": f"{PUBLIC}chain: [many, huge]\nreply: Both are read.\nexamples: [read both]",
    "tools/pay_scale.yaml": "description: Pay.\naccess: [payroll]\nsql: SELECT 'secret'\nexamples: [show the pay]",
    "tools/code.py": '''
        import pathlib, time
        from supervisor import tool

        @tool(access="public", examples=["get stuck"])
        def stuck(until: str) -> str:
            """Waits for a file."""
            for _ in range(6000):
                if pathlib.Path(until).exists():
                    return "freed"
                time.sleep(0.02)

        @tool(access="public", examples=["read the huge page"])
        def huge() -> str:
            """Gives a lot of text."""
            return "x" * 1_000_000
    ''',
}


@pytest.fixture(scope="module")
def script():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def desk_on(script, desk_maker):
    """desk_on(wire, ...) is a desk on `script`, kept for the module."""
    with ExitStack() as stack:

        def make(wire, workspace=None, **settings):
            with pytest.MonkeyPatch.context() as patch:
                for provider, path in (("OPENAI", "/v1"), ("ANTHROPIC", "")):
                    patch.setenv(f"{provider}_BASE_URL", script.url + path)
                    patch.setenv(f"{provider}_API_KEY", "scripted")
                return desk_maker(stack, workspace, **{"model": f"{wire}:scripted", **PRICES} | settings)

        yield make


@pytest.fixture(scope="module", params=WIRES)
def desk(request, desk_on):
    """The sample shop with the model serving every request, once in each wire format."""
    return desk_on(request.param, direct=False)


@pytest.fixture(scope="module")
def mixed(desk_on):
    """The sample shop as it is served by default: the direct path first."""
    return desk_on("openai-chat")


@pytest.fixture(scope="module")
def lab(desk_on, tmp_path_factory):
    return desk_on("openai-chat", write_files(tmp_path_factory.mktemp("lab"), LAB), direct=False)


@pytest.fixture
def send_to(monkeypatch):
    """After send_to(agent), the reader gives every message to that agent, as being about the task on top."""

    def send(agent):
        async def understand(scene):
            scene.note(Route(scene.context.words, agent))
            return [Delegate(agent, scene.context.words, task=next((task.id for task in scene.current), None))]

        monkeypatch.setattr("supervisor.turns.exchange.understand", understand)

    return send
