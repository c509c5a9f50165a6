"""What changes while an action waits: the environment, and the time."""

from datetime import timedelta

import pytest

from supervisor.actions.proposals import LIFETIME
from supervisor.settings import DAY
from supervisor.store.records import now
from supervisor.workspace.loading import load_workspace
from tests.support.servers import MockService
from tests.support.workspaces import client_with, with_tools

ACTION = "access: signed_in\naction:\n"
POST = ACTION + "http: {method: POST, url: 'https://pay.test/refunds', %s}"
AT = ACTION + "http: {method: POST, url: '%s'}"
MCP = ACTION + "mcp: far"


def moves(folder, monkeypatch, tool, server="", values=("one", "two")):
    """Whether the destination changes with the variables X and X_TOKEN."""
    with_tools(folder, {"pay": tool}, server and f"mcp_servers: {{far: {server}}}")
    seen = set()
    for value in values:
        monkeypatch.setenv("X", value)
        monkeypatch.setenv("X_TOKEN", value)
        workspace = load_workspace(folder)
        seen.add(workspace.destination(workspace.tools["pay"]))
    return len(seen) > 1


@pytest.mark.parametrize(
    ("tool", "server", "is_moved"),
    [
        (AT % "https://${X}.pay.test/refunds", "", True),
        (AT % "https://pay.test/${X}/refunds", "", True),
        (AT % "https://pay.test/{{ user_id }}/hooks/${X_TOKEN}", "", True),
        (MCP, "{url: 'https://pay.test/mcp?account=${X}'}", True),
        (POST % "query: {country_code: '${X}'}", "", True),
        (POST % "headers: {Stripe-Account: '${X}'}", "", True),
        (POST % "json: {payees: [{iban: '${X}'}]}", "", True),
        (POST % "form: {to: '${X}'}", "", True),
        (ACTION + "mcp: {server: far, with: {to: '${X}'}}", "{url: 'https://pay.test'}", True),
        (MCP, "{url: 'https://pay.test/${X}/mcp'}", True),
        (MCP, "{command: [pay, --account, '${X}']}", True),
        (MCP, "{command: [pay], env: {DATABASE: 'postgresql://me@${X}/books'}}", True),
        (AT % "https://me:${X}@pay.test/refunds", "", False),
        (MCP, "{url: 'https://pay.test/mcp?apiKey=${X}&t=${X_TOKEN}'}", False),
        (POST % "query: {code: '${X}', t: '${X_TOKEN}'}", "", False),
        (POST % "headers: {Authorization: 'Bearer ${X}', X-Api-Key: '${X}'}", "", False),
        (POST % "json: {client_secret: '${X}'}", "", False),
        (MCP, "{url: 'https://pay.test', headers: {Authorization: '${X}'}}", False),
        (MCP, "{command: [pay, --token, '${X}', '--api-key=${X}'], env: {PAY_KEY: '${X}'}}", False),
        (MCP, "{command: [pay], env: {DATABASE: 'postgresql://me:${X}@db.test/books'}}", False),
    ],
    ids=lambda value: str(value).removeprefix(ACTION),
)
def test_every_variable_but_a_credential_is_part_of_the_destination(tmp_path, monkeypatch, tool, server, is_moved):
    assert moves(tmp_path, monkeypatch, tool, server) == is_moved


@pytest.mark.parametrize(("query", "is_moved"), [("key=2&account=1", False), ("key=1&account=2", True)])
def test_a_variable_may_hold_a_whole_url(tmp_path, monkeypatch, query, is_moved):
    values = ("https://pay.test/refunds?key=1&account=1", f"https://PAY.test/refunds?{query}")
    assert moves(tmp_path, monkeypatch, AT % "${X}", values=values) == is_moved


def test_an_action_for_another_account_is_stale_and_is_not_sent(tmp_path, monkeypatch):
    folder = with_tools(tmp_path, {"pay": AT % "${API}/${ACCOUNT}/refunds"})
    with MockService() as far, client_with(folder, API=far.url, ACCOUNT="trial") as client:
        user = client.user("u1")
        action = user.call("pay")["action"]
        with monkeypatch.context() as patch:
            patch.setenv("ACCOUNT", "live")
            assert (user.confirm(action)["status"], far.received) == ("stale", [])


def test_a_rule_is_judged_at_the_time_of_asking(tmp_path, monkeypatch):
    bought = (now() - timedelta(days=31)).date()
    tool = f"""
        access: signed_in
        action:
          preview: SELECT '{bought}' AS bought
          refuse: {{if: bought | days_ago > 30, say: Too late.}}
        sql: INSERT INTO returns VALUES (:user_id)
    """
    seed = {"seed.sql": "CREATE TABLE returns (who)"}
    with client_with(with_tools(tmp_path, {"back": tool}, "databases: {main: {seed: seed.sql}}", **seed)) as client:
        user = client.user("u1")
        assert user.call("back")["outcome"] == "refused"
        with monkeypatch.context() as patch:
            patch.setattr("supervisor.actions.proposals.now", lambda: now() - timedelta(days=2))
            patch.setitem(LIFETIME, "customer", 3 * DAY)
            action = user.call("back")["action"]
        assert user.confirm(action)["status"] == "succeeded"
