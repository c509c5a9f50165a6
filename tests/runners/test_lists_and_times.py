"""Lists and times reach each kind of tool."""

from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from supervisor.checks.sql import examine_sql
from supervisor.settings import Settings
from supervisor.workspace.loading import load_workspace
from tests.runners.mcp_server import make_server
from tests.support.servers import MockService
from tests.support.workspaces import client_with, serving, with_tools

AT = "2030-01-31T18:45:00+09:00"
GIVEN = "parameters: {ids: {many: true}, clock: {type: time}, at: {type: datetime}}\naccess: signed_in\n"
SENT = '{ids: "{{ ids }}", clock: "{{ clock }}", at: "{{ at }}"}'
POST = "method: POST, read: true, url: '${API}/x'"
TOOLS = {
    "mine": "access: own\nsql: SELECT id FROM pets WHERE keeper = :user_id",
    "some": """
        access: own
        parameters: {ids: {many: true, required: false, from: mine}}
        sql: SELECT id FROM pets WHERE keeper = :user_id AND (:ids IS NULL OR id IN (:ids)) ORDER BY id
        reply: "{{ rows | map(attribute='id') | list }}"
        """,
    "feed": """
        access: own
        parameters: {ids: {many: true, from: mine}, clock: {type: time}, at: {type: datetime}}
        action: {resource: ids}
        sql: UPDATE pets SET clock = :clock, at = :at WHERE id IN :ids AND id <> 'b'
        """,
    "feed_all": """
        access: own
        chain:
          - mine
          - {tool: feed, with: {ids: "{{ mine.rows | map(attribute='id') }}", clock: "9:00", at: "{{ now }}"}}
        """,
    "clock": "access: public\nsql: SELECT :now AS bound\nreply: \"{{ now.strftime('%z') }}\"",
    "as_json": GIVEN + f"http: {{{POST}, json: {SENT}, query: {SENT}, headers: {{X-Ids: '{{{{ ids }}}}'}}}}",
    "as_form": GIVEN + f"http: {{{POST}, form: {SENT}}}",
    "in_path": GIVEN + "http: '${API}/{{ ids | sort }}'",
    "over_mcp": GIVEN + "mcp: {server: far, tool: echo, read: true}",
}
FILES = {
    "seed.sql": "CREATE TABLE pets (id TEXT, keeper TEXT, clock TEXT, at TEXT);"
    "INSERT INTO pets (id, keeper) VALUES ('a', 'kim'), ('b', 'kim'), ('c', 'lee'), ('d', 'max'), ('e', 'max');",
    "tools/typed.py": """
        from datetime import datetime, time
        from supervisor import tool

        @tool(access="public")
        def typed(ids: list[int], at: datetime, clock: time = time(9), more: list[time] = []):
            "Gives back what it got."
            return {"got": repr((ids, at.isoformat(), clock, more))}
        """,
}
CONFIG = "timezone: Asia/Seoul\ndatabases: {main: {seed: seed.sql}}\nmcp_servers: {far: {url: '${MCP}/mcp'}}"


@pytest.fixture(scope="module")
def api():
    with MockService(lambda request: {"id": 1}) as service:
        yield service


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_tools(tmp_path_factory.mktemp("lists"), TOOLS, CONFIG, [*TOOLS, "typed"], **FILES)


@pytest.fixture(scope="module")
def client(api, folder):
    @(server := make_server()).tool()
    def echo(ids: list[str], clock: str, at: str) -> dict[str, object]:
        return {"ids": ids, "clock": clock, "at": at}

    with serving(server.streamable_http_app()) as mcp, client_with(folder, API=api.url, MCP=mcp) as client:
        yield client


def test_an_optional_list_may_be_absent(client):
    kim = client.user("kim")
    assert [kim.call("some", **given)["reply"] for given in ({}, {"ids": ["b"]})] == ["a and b", "b"]


def test_one_item_that_is_not_theirs_stops_the_whole_list(client):
    kim = client.user("kim")
    assert kim.call("some", ids=["a", "c"])["outcome"] == "empty"
    assert kim.call("feed", ids=["a", "c"], clock="18:45", at=AT)["outcome"] == "empty"


def test_an_item_that_is_no_longer_theirs_makes_the_action_stale(client):
    action = (user := client.user("max")).call("feed_all")["action"]
    assert action["arguments"]["ids"] == ["d", "e"]
    client.sql("UPDATE pets SET keeper = 'lee' WHERE id = 'e'")
    assert user.confirm(action)["status"] == "stale"


def test_an_action_shows_its_values_and_stores_them(client):
    action = (kim := client.user("kim")).call("feed", ids=["a", "b"], clock="18:45", at=AT)["action"]
    assert action["arguments"] == {"ids": ["a", "b"], "clock": "18:45", "at": AT}
    assert action["summary"] == "Feed (ids: a and b, clock: 18:45, at: January 31, 2030, 6:45 PM)"
    assert kim.confirm(action)["status"] == "succeeded"
    stored = client.sql("SELECT clock, at FROM pets WHERE id = 'a'")
    assert stored == [{"clock": "18:45", "at": "2030-01-31 09:45:00+00:00"}]


def test_now_is_local_in_a_template_and_utc_in_sqlite(client):
    read = client.user("kim").call("clock")
    bound = datetime.fromisoformat(read["rows"][0]["bound"])
    assert (read["reply"], bound.tzinfo) == ("+0900", UTC) and datetime.now(UTC) - bound < timedelta(hours=1)


@pytest.mark.parametrize("at", ["2030-01-31T09:45:00Z", "2030-01-31T18:45"])
def test_a_datetime_is_read_and_shown_in_the_workspaces_zone(client, at):
    assert client.user("kim").call("feed", ids=["a"], clock="9:00", at=at)["action"]["arguments"]["at"] == AT


def test_python_gets_real_objects(client):
    (row,) = client.user("kim").call("typed", ids=["1", 2], at=AT)["rows"]
    assert row["got"] == f"([1, 2], '{AT}', datetime.time(9, 0), [])"


def test_http_and_mcp_get_json_forms(client, api):
    kim, given = client.user("kim"), {"ids": ["a&b", "c"], "clock": "18:45", "at": AT}
    assert [kim.call(tool, **given)["outcome"] for tool in ("as_json", "as_form", "in_path")] == ["ok", "ok", "error"]
    as_json, as_form = api.received
    assert (as_json.json, as_json.headers["x-ids"]) == (given, "a&b, c")
    repeated = given | {"clock": ["18:45"], "at": [AT]}
    assert parse_qs(urlsplit(as_json.path).query) == parse_qs(as_form.body.decode()) == repeated
    assert kim.call("over_mcp", **given)["rows"] == [given]


def test_check_runs_the_sql_and_warns_of_one_row_for_a_list(client, folder, tmp_path):
    (finding,), columns = examine_sql(load_workspace(folder), Settings(data_dir=tmp_path))
    assert (finding.file, columns["some"]) == (("tool", "feed"), ["id"]) and "rows: any" in finding.cause
