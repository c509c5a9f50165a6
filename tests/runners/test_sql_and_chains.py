import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from supervisor.errors import BudgetExceeded, SetupError
from supervisor.testing import Client
from tests.support.servers import eventually
from tests.support.workspaces import client_with, with_tools

CONFIG = """
    guests: true
    databases:
      main: {seed: seed.sql}
      stock: sqlite:///stock.db
      billing: ${BILLING_URL}
    """
SEED = """
    CREATE TABLE loans (id TEXT, member TEXT, book TEXT, due TEXT);
    INSERT INTO loans VALUES ('L1', 'm1', 'B1', '2030-01-31'), ('L2', 'm2', 'B1', NULL), ('L3', 'm3', 'B9', NULL);
    """
TOOLS = {
    "last_loan": """
        access: own
        sql: SELECT id, book, due FROM loans WHERE member = :user_id
        reply: "{{ id }}, due {{ due | date or 'later' }}"
        """,
    "get_book": """
        access: public
        database: stock
        parameters: {book: The book}
        sql: SELECT title, fee FROM books WHERE id = :book
        """,
    "pay_fee": """
        access: own
        database: billing
        parameters: {loan: The loan, amount: {type: money}}
        action: {preview: last_loan, summary: "Pay {{ amount | money }} for {{ loan }}"}
        sql: INSERT INTO fees VALUES (:user_id, :loan, :amount)
        """,
    "blocked": "access: public\ndatabase: billing\ntimeout_seconds: 120\nsql: SELECT COUNT(*) FROM fees",
    "quick": "access: public\ndatabase: billing\nsql: SELECT 1",
    "shelf": "access: [librarian]\nsql: SELECT 'north' AS shelf",
    "sneaky": "access: public\nsql: DELETE FROM loans RETURNING id",
    "my_book": """
        access: public
        chain:
          - {tool: last_loan, as: loan}
          - {tool: get_book, with: {book: "{{ loan.book }}"}}
        reply: "{{ loan.id }} is {{ title }}."
        empty: No book.
        """,
    "settle": """
        access: own
        chain:
          - last_loan
          - {tool: get_book, with: {book: "{{ last_loan.book }}"}}
          - {tool: pay_fee, with: {loan: "{{ last_loan.id }}", amount: "{{ get_book.fee }}"}}
        """,
    "find_shelf": "access: own\nchain: [last_loan, shelf]",
    "long_way": "access: own\nchain: [" + ", ".join(f"{{tool: last_loan, as: s{n}}}" for n in range(10)) + "]",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = with_tools(tmp_path_factory.mktemp("sql"), TOOLS, CONFIG, **{"seed.sql": SEED})
    with closing(sqlite3.connect(folder / "stock.db")) as stock:
        stock.executescript("CREATE TABLE books (id, title, fee); INSERT INTO books VALUES ('B1', 'Emma', 1.5);")
    return folder


@pytest.fixture(scope="module")
def billing_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def client(folder, billing_url):
    with client_with(folder, {"billing": billing_url}) as client:
        client.sql("CREATE TABLE fees (member TEXT, loan TEXT, amount NUMERIC)", database="billing")
        yield client


def test_each_tool_reads_its_own_database_with_bound_values(client):
    assert client.user("m1").call("last_loan")["reply"] == "L1, due January 31, 2030"
    assert client.user("m2").call("last_loan")["reply"] == "L2, due later"
    assert client.guest().call("get_book", book="B1")["rows"] == [{"title": "Emma", "fee": 1.5}]
    assert client.guest().call("get_book", book="x' OR '1'='1")["outcome"] == "empty"


def test_a_read_tool_cannot_write(client):
    assert client.guest().call("sneaky")["outcome"] == "error"
    assert len(client.sql("SELECT * FROM loans")) == 3


def test_one_slow_tool_leaves_connections_for_the_others(client, billing_url):
    with ThreadPoolExecutor(10) as threads, psycopg.connect(billing_url) as holder:
        holder.execute("LOCK TABLE fees")
        calls = [threads.submit(client.guest().call, "blocked") for _ in range(10)]
        eventually(lambda: holder.execute("SELECT COUNT(*) >= 4 FROM pg_locks WHERE NOT granted").fetchone()[0])
        assert client.guest().call("quick")["outcome"] == "ok"
    assert {call.result()["outcome"] for call in calls} == {"ok"}


def test_a_chain_feeds_each_step_from_earlier_ones(client):
    assert client.user("m1").call("my_book")["reply"] == "L1 is Emma."


def test_a_chain_stops_at_a_step_that_finds_nothing(client):
    assert client.user("m3").call("my_book")["reply"] == "No book."
    assert client.user("m3").call("settle")["action"] is None


def test_a_chain_across_three_databases_only_proposes_its_action(client):
    user = client.user("m1")
    action = user.call("settle")["action"]
    assert (action["summary"], client.sql("SELECT * FROM fees", database="billing")) == ("Pay $1.50 for L1", [])
    assert user.confirm(action)["status"] == "succeeded"
    assert client.sql("SELECT * FROM fees", database="billing") == [{"member": "m1", "loan": "L1", "amount": 1.5}]


def test_each_step_needs_the_callers_own_rights(client):
    assert client.guest().call("my_book")["outcome"] == "refused"
    assert client.user("m1").call("find_shelf")["outcome"] == "refused"
    assert client.user("m1", roles=["librarian"]).call("find_shelf")["reply"] == "shelf: north"


def test_each_step_counts_against_the_budget(client):
    with pytest.raises(BudgetExceeded, match="10 tool calls"):
        client.user("m1").call("long_way")


def test_the_test_client_leaves_real_data_alone(folder, postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("SUPERVISOR_DATABASE_URL", f"sqlite:///{tmp_path}/real.db")
    monkeypatch.setenv("SUPERVISOR_DATA_DIR", str(tmp_path / "real"))
    monkeypatch.setenv("SUPERVISOR_MODEL", "no-such:model")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    with Client(folder, databases={"billing": postgres.new_database()}) as client:
        client.sql("DELETE FROM books", database="stock")
        assert client.guest().call("get_book", book="B1")["outcome"] == "empty"
        assert client.user("m1").call("last_loan")["outcome"] == "ok"
    assert {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()} == before
    assert list(tmp_path.iterdir()) == []


def test_the_test_client_never_takes_a_database_server_unasked(folder, postgres, monkeypatch):
    monkeypatch.setenv("BILLING_URL", postgres.url())
    with pytest.raises(SetupError, match="billing has no scratch copy"), Client(folder):
        pass
