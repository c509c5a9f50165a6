"""PostgreSQL's own syntax and types, read through PgBouncer in transaction mode."""

import os
import subprocess
import tempfile
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import psycopg
import pytest

from supervisor.checks.sql import examine_sql
from supervisor.errors import ToolFailed
from supervisor.runners.databases import Database, execute, fetch
from supervisor.runners.engines import urls_of
from supervisor.runners.lanes import Lanes
from supervisor.runners.money import as_written
from supervisor.runners.postgres import money_loader
from supervisor.settings import Settings
from supervisor.templates import evaluate, render
from supervisor.values import freeze, thaw
from supervisor.workspace.loading import load_workspace
from tests.support.servers import eventually, free_port
from tests.support.workspaces import client_with, with_tools

# One session on the server, so every client meets what another has left there.
POOLER = """
[databases]
* = host=127.0.0.1 port={server} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
"""
TOOLS = {
    "balance": """
        access: own
        sql: SELECT credit, ends FROM cards WHERE member = :user_id::int
        reply: "{{ credit | money }} until {{ ends | date }}"
        """,
    "spend": """
        access: own
        parameters: {amount: {type: money}}
        action:
          preview: SELECT credit, ends FROM cards WHERE member = :user_id::int
          refuse: {if: amount > credit or ends < now.date(), say: Not possible.}
        sql: UPDATE cards SET credit = credit - :amount::money WHERE member = :user_id::int AND ends = :ends
        """,
    "twice": "access: signed_in\nsql: SELECT 1 AS n, 2 AS n",
    "locking": "access: signed_in\nsql: SELECT pg_advisory_lock(1)",
}


@pytest.fixture(scope="module")
def pooled(postgres, program):
    """A database's URL through the pooler, with startup options, which that would refuse."""
    name, port = postgres.new_database().rpartition("/")[2], free_port()
    postgres.run("CREATE SCHEMA club; CREATE TABLE club.cards (member int, credit money, ends date)", name)
    postgres.run("INSERT INTO club.cards VALUES (1, 1234.5, 'infinity'), (2, 5, '2001-01-01')", name)
    postgres.run("INSERT INTO club.cards VALUES (3, 50, '2999-01-01')", name)
    url = f"postgresql://postgres@127.0.0.1:{port}/{name}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (file := Path(folder, "pooler.ini")).write_text(POOLER.format(server=postgres.port, port=port))
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        with subprocess.Popen([program("pgbouncer"), file], stderr=subprocess.DEVNULL, user=user) as process:
            try:
                eventually(lambda: psycopg.connect(url).close() or True)
                yield f"{url}?options=-csearch_path%3Dclub%20-c%20app.desk%3Dfront%5C%20hall"
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_tools(tmp_path_factory.mktemp("postgres"), TOOLS)


@pytest.fixture(scope="module")
def database(pooled, folder):
    database = Database("main", *urls_of(load_workspace(folder), Settings(database_url=pooled), "main"), 30)
    yield database
    database.close()


async def one(database, sql, **values):
    (row,) = await database.read(lambda connection: fetch(connection, sql, values, 2))
    return row


@pytest.fixture(scope="module")
def client(pooled, folder):
    with client_with(folder, databases={"main": pooled}) as client:
        yield client


def test_reads_and_actions_go_on_past_the_point_where_the_driver_would_prepare_them(client):
    member = client.user("1")
    for amount in range(1, 8):
        assert member.confirm(member.call("spend", amount=amount)["action"])["status"] == "succeeded"
    assert member.call("balance")["reply"] == "$1,206.50 until ∞"
    assert client.user("2").call("spend", amount=1)["reply"] == "Not possible."


def test_a_preview_that_was_stored_with_money_as_text_still_holds(client, monkeypatch):
    member = client.user("3")
    with monkeypatch.context() as earlier:
        earlier.setattr("supervisor.actions.proposals.freeze", lambda value: freeze(as_written(value)))
        action = member.call("spend", amount=1)["action"]
    assert member.confirm(action)["status"] == "succeeded"


def test_an_actions_statements_run_in_its_tools_lane(client, monkeypatch):
    used, run = set(), Lanes.run
    monkeypatch.setattr(Lanes, "run", lambda self, lane, work: used.add((self, lane)) or run(self, lane, work))
    member = client.user("3")
    member.confirm(member.call("spend", amount=2)["action"])
    assert [lane for _, lane in used].count("spend") == 2  # one for reads, and one for actions


async def test_nothing_is_left_in_the_session_for_its_next_user(database, pooled):
    for _ in range(8):
        await database.transaction(lambda connection: execute(connection, "SELECT :n", {"n": 1}).close())
    ours = await one(database, "SELECT current_setting('app.desk') a, current_setting('transaction_read_only') b")
    assert ours == {"a": "front hall", "b": "on"}
    with psycopg.connect(pooled.partition("?")[0]) as other:
        names = ("search_path", "lock_timeout", "statement_timeout", "transaction_read_only")
        assert [other.execute(f"SHOW {name}").fetchone()[0] for name in names] == ['"$user", public', "0", "0", "off"]
        assert not other.execute("SELECT name FROM pg_prepared_statements").fetchall()
        assert not other.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (":number::int + 1", 8),
        (":number::text::int", 7),
        ("':number::int' || :number::text", ":number::int7"),
        ("(:nothing::int IS NULL)", True),
        ("(-1234567.05)::money", Decimal("-1234567.05")),
        ("ARRAY[1.5::money]", [Decimal("1.50")]),
        ("'2030-01-31'::date", date(2030, 1, 31)),
        ("'2030-01-31 09:00+09'::timestamptz", datetime(2030, 1, 31, tzinfo=UTC)),
        ("'-infinity'::timestamp", "-infinity"),
    ],
)
async def test_casts_and_types(database, expression, value):
    row = await one(database, f"SELECT {expression} AS v", number="7", nothing=None)
    assert row == thaw(freeze(row)) == {"v": value}


@pytest.mark.parametrize(
    ("written", "decimals", "amount"),
    [("₩1,235", 0, "1235"), ("-1.234,50 €", 2, "-1234.50"), ("($0.05)", 2, "-0.05"), ("KD 1.235", 3, "1.235")],
)
def test_money_is_read_in_any_locale(written, decimals, amount):
    assert str(money_loader(decimals)(790).load(written.encode())) == amount


async def test_an_endless_time_is_after_or_before_every_other(database):
    row = await one(database, "SELECT 'infinity'::timestamptz AS ends, '-infinity'::date AS began")
    scope = row | {"now": datetime.now(UTC), "language": "ko"}
    assert evaluate("began < now.date() and now <= ends and not ends < now and ends | days_ago < 0", scope)
    assert render("{{ began | date }} {{ ends | datetime }}", scope) == "-∞ ∞"


async def test_two_columns_of_one_name_fail_unless_they_agree(database):
    assert await one(database, "SELECT 1 AS id, 1 AS id") == {"id": 1}
    with pytest.raises(ToolFailed, match="two columns named name"):
        await one(database, "SELECT 'guest' AS name, 'host' AS name")


def test_check_names_a_doubled_column_and_a_lock_that_stays(pooled, folder):
    findings, _ = examine_sql(load_workspace(folder), Settings(database_url=pooled))
    locking, twice = sorted(map(repr, findings))
    assert "pg_advisory_xact_lock" in locking and "two columns named n" in twice
