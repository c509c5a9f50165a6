"""Lists and times as bound values, on both databases."""

from datetime import datetime

import pytest
from sqlalchemy import create_engine, make_url

from supervisor.runners.databases import execute, fetch


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def connection(request):
    url = make_url("sqlite://")
    if request.param == "postgres":
        url = make_url(request.getfixturevalue("postgres").new_database()).set(drivername="postgresql+psycopg")
    with (engine := create_engine(url, isolation_level="AUTOCOMMIT")).connect() as connection:
        connection.exec_driver_sql("CREATE TABLE t (id TEXT, n INTEGER, opens TIME, at TIMESTAMPTZ)")
        for n, name in enumerate("abc", 1):
            row = {"id": name, "n": n, "opens": f"0{n}:30", "at": datetime.fromisoformat(f"2030-01-01T0{n}:00+00:00")}
            execute(connection, "INSERT INTO t VALUES (:id, :n, :opens, :at)", row)
        yield connection
    engine.dispose()


@pytest.mark.parametrize(
    ("condition", "given", "found"),
    [
        ("id IN :x", ["a", "c"], "ac"),
        ("id in ( :x )", ["a", "c"], "ac"),
        ("id IN(:x)", "b", "b"),
        ("id NOT IN :x", ["a"], "bc"),
        ("n IN :x AND n IN (:x)", [*range(2, 1002)], "bc"),
        ("id IN :x", ["a') OR ('1'='1"], ""),
        ("id IN :x AND id <> 'IN :x' -- IN :y\n", ["a"], "a"),
        ("id IN :x", None, ""),
        ("id NOT IN :x", None, ""),
        (":x IS NULL OR id IN :x", None, "abc"),
        (":x IS NULL OR id IN :x", ["b"], "b"),
        (":x IS NOT NULL AND n IN :x", [2], "b"),
        ("id IN :x", [], ""),
        ("id NOT IN :x", [], "abc"),
        ("opens IN :x", ["01:30", "03:30"], "ac"),
        ("opens > :x", "02:00", "bc"),
        ("at >= :x", datetime.fromisoformat("2030-01-01T11:00+09:00"), "bc"),
        ("at IN :x", [datetime.fromisoformat("2030-01-01T11:00+09:00")], "b"),
    ],
)
def test_a_value_picks_its_rows(connection, condition, given, found):
    rows = fetch(connection, f"SELECT id FROM t WHERE {condition} ORDER BY id", {"x": given}, 10)
    assert "".join(row["id"] for row in rows) == found
