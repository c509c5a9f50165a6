import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from supervisor.errors import Invalid
from tests.runners.mcp_server import make_server
from tests.support.servers import free_port
from tests.support.workspaces import client_with, serving, with_tools

CONFIG = """
    mcp_servers:
      stdio: {command: ["${PYTHON}", "${SCRIPT}"], env: {GIVEN: "${TOKEN}"}}
      http: {url: "${MCP_URL}/mcp", headers: {Authorization: "Bearer ${TOKEN}"}}
      absent: {command: [./no-such-program]}
    """
TOOLS = {
    "process": "access: signed_in\ntimeout_seconds: 120\nmcp: {server: stdio, read: true}",
    "misspelt": "access: signed_in\nmcp: {server: http, tool: unlokc}",
    "unreachable": "access: signed_in\nmcp: absent",
}
for server in ("stdio", "http"):
    TOOLS[f"{server}_history"] = f"""
        access: own
        timeout_seconds: 120
        mcp: {{server: {server}, tool: history, read: true, with: {{owner: "{{{{ user_id }}}}"}}}}
        """
    TOOLS[f"{server}_unlock"] = f"""
        access: own
        parameters: {{door: The door}}
        mcp: {{server: {server}, tool: unlock, with: {{owner: "{{{{ user_id }}}}", door: "{{{{ door }}}}"}}}}
        reply: Opened {{{{ result.door }}}}.
        """
TRANSPORTS = pytest.mark.parametrize("transport", ["stdio", "http"])


class HttpServer:
    def __init__(self):
        self.port, self.stack, self.authorizations = free_port(), ExitStack(), set()

    def restart(self):
        self.stack.close()
        inner = make_server().streamable_http_app()

        async def app(scope, receive, send):
            if scope["type"] == "http":
                self.authorizations.add(dict(scope["headers"]).get(b"authorization"))
            await inner(scope, receive, send)

        return self.stack.enter_context(serving(app, self.port))


@pytest.fixture(scope="module")
def http_server():
    server = HttpServer()
    with server.stack:
        yield server


@pytest.fixture(scope="module")
def client(http_server, tmp_path_factory):
    folder = with_tools(tmp_path_factory.mktemp("mcp"), TOOLS, CONFIG)
    script = Path(__file__).with_name("mcp_server.py")
    with client_with(folder, PYTHON=sys.executable, SCRIPT=script, MCP_URL=http_server.restart(), TOKEN="t0") as client:
        yield client
        process = int(client.user("u").call("process")["rows"][0]["pid"])
    with pytest.raises(ProcessLookupError):  # the server's process ends with the product
        os.kill(process, 0)


@TRANSPORTS
def test_a_tool_is_an_action_unless_it_is_declared_a_read(client, transport):
    user = client.user("u1")
    proposed = user.call(f"{transport}_unlock", door="7")
    assert (proposed["outcome"], user.call(f"{transport}_history")["outcome"]) == ("proposed", "empty")
    assert [user.confirm(proposed["action"])["result"]["message"] for _ in range(2)] == ["Opened 7."] * 2
    assert user.call(f"{transport}_history")["rows"] == [{"owner": "u1", "door": "7", "key": proposed["action"]["id"]}]
    assert client.user("u2").call(f"{transport}_history")["outcome"] == "empty"


@TRANSPORTS
def test_a_tool_that_reports_an_error_leaves_the_action_unknown(client, transport):
    user = client.user("u3")
    user.call(f"{transport}_history")
    action = user.confirm(user.call(f"{transport}_unlock", door="jammed")["action"])
    assert action["status"] == "unknown"
    assert "private" not in action["result"]["message"]


def test_only_the_tools_named_are_taken(client):
    with pytest.raises(Invalid, match="No agent lists"):
        client.user("u").call("wipe")


def test_a_server_gets_its_own_secrets_and_no_others(client, http_server):
    client.user("u").call("http_history")
    assert http_server.authorizations == {b"Bearer t0"}
    variables = client.user("u").call("process")["rows"][0]["variables"].split()
    assert "GIVEN" in variables
    assert "TOKEN" not in variables


@pytest.mark.parametrize(("tool", "logged"), [("misspelt", "Did you mean `unlock`?"), ("unreachable", "absent")])
def test_an_action_that_was_never_sent_has_failed(client, caplog, tool, logged):
    user = client.user("u4")
    assert user.confirm(user.call(tool)["action"])["status"] == "failed"
    assert logged in caplog.text


def test_a_server_that_died_while_idle_is_started_again(client):
    user = client.user("u5")
    first = user.call("process")["rows"][0]["pid"]
    os.kill(int(first), signal.SIGKILL)
    assert user.call("process")["rows"][0]["pid"] != first


def test_an_action_goes_through_after_the_http_server_restarts(client, http_server):
    user = client.user("u6")
    user.call("http_history")
    http_server.restart()
    assert user.confirm(user.call("http_unlock", door="1")["action"])["status"] == "succeeded"
