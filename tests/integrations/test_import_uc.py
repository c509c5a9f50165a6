"""`supervisor import-uc`: what it writes loads and runs."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from supervisor.caller import Caller
from supervisor.cli import app
from supervisor.errors import SetupError
from supervisor.toolkit.calls import Calls
from supervisor.workspace.loading import load_workspace
from tests.support.desk import write_files

SCRIPT = Path(__file__).with_name("functions.sql")
TODAY = datetime.now(UTC).date()
FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\ndatabases: {main: {seed: seed.sql}}",
    "agents/desk.yaml": "description: Invoices.\ntools: [find_invoices, my_total, invoice_state]",
    "seed.sql": f"""
        CREATE TABLE invoices (id TEXT, customer TEXT, state TEXT, amount REAL, issued DATE);
        INSERT INTO invoices VALUES ('A-1', 'kim', 'paid', 10, '{TODAY}'), ('A-2', 'kim', 'open', 20, '{TODAY}'),
          ('A-3', 'kim', 'open', 40, '2001-02-03'), ('B-1', 'lee', 'open', 80, '{TODAY}');
    """,
}


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "workspace", FILES)


def imported(folder, script, *options):
    if isinstance(script, str):
        script = write_files(folder.parent, {"script.sql": script}) / "script.sql"
    return CliRunner().invoke(app, ["import-uc", str(script), "--workspace", str(folder), *options])


def written(folder):
    return {file.name: file.read_text() for file in folder.glob("tools/*")}


def call(desk, tool, roles=("admin",), **arguments):
    calls = Calls(desk.services, Caller("kim", frozenset(roles)))
    return desk.run(calls.call, calls.new_context(), tool, arguments)


def test_imported_tools_run_for_staff_and_for_no_customer(folder, open_desk, backend):
    options = ["--dialect", "postgres"] if backend != "embedded" else []
    assert imported(folder, SCRIPT, *options).exit_code == 0
    desk = open_desk(folder, backend)

    def invoices(**arguments):
        return [
            (r["invoice"], r["total"]) for r in call(desk, "find_invoices", customer="kim", **arguments).result.rows
        ]

    assert invoices() == [("A-2", 20), ("A-1", 10)]
    assert invoices(state="open", since="2000-01-01", at_least=30) == [("A-3", 40)]
    assert call(desk, "my_total").result.rows == [{"value": 70}]
    assert call(desk, "invoice_state", id="A-1").result.rows == [{"state": "paid"}]
    assert call(desk, "find_invoices", roles=(), customer="lee").reason == "forbidden"


def test_an_array_and_a_timestamp_become_a_list_and_a_datetime(folder, open_desk, backend):
    options = ["--dialect", "postgres"] if backend != "embedded" else []
    imported(folder, SCRIPT, *options)
    (folder / "tools/invoice_state.yaml").unlink()
    script = """
        CREATE FUNCTION invoice_state(ids ARRAY<STRING>, before TIMESTAMP, states ARRAY<STRING> DEFAULT NULL)
        RETURNS TABLE RETURN SELECT id FROM invoices WHERE array_contains(ids, id) AND issued < before
        AND (states IS NULL OR state IN (SELECT explode(states))) ORDER BY id"""
    assert imported(folder, script, *options).exit_code == 0
    desk = open_desk(folder, backend)

    def found(**arguments):
        return [row["id"] for row in call(desk, "invoice_state", ids=["A-1", "A-3"], **arguments).result.rows]

    assert found(before="2010-01-01T00:00:00Z") == ["A-3"]
    assert found(before="2999-01-01T00:00:00Z", states=["paid"]) == ["A-1"]


def test_date_functions_run_on_sqlite(folder, open_desk):
    imported(folder, SCRIPT)
    (folder / "tools/invoice_state.yaml").unlink()
    body = "SELECT year(issued) y, month(issued) m, date_sub(issued, n) d FROM a.b.invoices WHERE id = 'A-3'"
    imported(folder, f"CREATE FUNCTION invoice_state(n INT) RETURNS TABLE RETURN {body}")
    assert call(open_desk(folder), "invoice_state", n=2).result.rows == [{"y": 2001, "m": 2, "d": "2001-02-01"}]


def test_it_says_which_tools_are_not_tied_to_a_user(folder):
    assert "Not yet tied to a user: find_invoices, invoice_state, late_fee." in imported(folder, SCRIPT).output


def test_comments_stay_text(folder):
    imported(folder, SCRIPT)
    tool = load_workspace(folder).tools["find_invoices"]
    assert tool.manual().startswith("A customer's invoices; {% raw %} isn't a template: really")
    assert tool.parameters["customer"].description == "고객 이름, as in {{ 7 * 7 }} or ${HOME}"


def test_python_is_loaded_only_once_it_is_renamed(folder):
    imported(folder, SCRIPT)
    assert "late_fee" not in load_workspace(folder).tools
    (folder / "tools/late_fee.py.review").rename(folder / "tools/late_fee.py")
    tool = load_workspace(folder).tools["late_fee"]
    assert (tool.function(days=2), tool.access) == ("Fee:\n  3.0", ["admin"])


def test_a_user_id_parameter_comes_from_the_token_and_a_reserved_name_is_changed(folder):
    imported(folder, SCRIPT)
    imported(
        folder, "CREATE FUNCTION f(user_id STRING, now INT) RETURNS TABLE RETURN SELECT now FROM t WHERE u = user_id"
    )
    tool = load_workspace(folder).tools["f"]
    assert list(tool.parameters) == ["now_value"]
    assert " ".join(tool.queries()[0].split()) == "SELECT :now_value AS now FROM t WHERE u = :user_id"


def as_python_notebook(text):
    cells = text.removeprefix("-- Databricks notebook source\n").split("-- COMMAND ----------")
    cells = [cell.replace("-- MAGIC ", "") if "%md" in cell else f"%sql\n{cell}" for cell in cells]
    return "\n\n# COMMAND ----------\n\n".join("\n".join(f"# MAGIC {x}" for x in c.split("\n")) for c in cells)


def as_jupyter(text):
    cells = text.split("-- COMMAND ----------")[1:]
    return json.dumps({"cells": [{"cell_type": "code", "source": f"%sql\n{c}".splitlines(True)} for c in cells]})


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("windows.SQL", lambda text: "\ufeff" + text.replace("\n", "\r\n")),
        ("notebook.py", as_python_notebook),
        ("notebook.ipynb", as_jupyter),
    ],
)
def test_other_ways_of_saving_give_the_same_tools(folder, tmp_path, name, saved):
    (tmp_path / name).write_bytes(saved(SCRIPT.read_text()).encode())
    other = write_files(tmp_path / "other", FILES)
    assert imported(folder, SCRIPT).exit_code == imported(other, tmp_path / name).exit_code == 0
    assert written(other) == written(folder)


def test_no_file_is_overwritten(folder):
    imported(folder, SCRIPT)
    (folder / "tools/my_total.yaml").write_text("edited")
    again = imported(folder, SCRIPT)
    assert (again.exit_code, written(folder)["my_total.yaml"]) == (1, "edited")
    assert "tools/my_total.yaml has that name" in again.output
    assert "Unchanged: tools/find_invoices.yaml" in again.output


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("f(ids MAP<INT, INT>) RETURNS INT RETURN 1", "ids is not text, a number"),
        ("f(ids ARRAY<INT>) RETURNS INT RETURN size(ids)", "a list can only be searched"),
        ("f AS 'com.example.F' USING JAR 'f.jar'", "only SQL with RETURN"),
        ("f(a INT RETURNS INT RETURN a", "cannot be read"),
        ("f() RETURNS INT", "only SQL with RETURN"),
        ("`../f`() RETURNS INT RETURN 1", "rename `../f`"),
        ("f() RETURNS INT RETURN :widget", ":widget, which is not one of its parameters"),
        ("f(a INT) RETURNS TABLE RETURN SELECT t.a FROM t WHERE b = a", "Write the parameter as f.a"),
        ("f(a INT) RETURNS TABLE RETURN SELECT b FROM t WHERE a IS NULL OR a = a", "Write the parameter as f.a"),
        ("f() RETURNS INT LANGUAGE PYTHON AS $$ return ( $$", "not valid Python"),
    ],
)
def test_what_cannot_be_imported_is_named_and_the_rest_is_written(folder, statement, cause):
    result = imported(folder, f"USE a;\nCREATE FUNCTION {statement};\nCREATE FUNCTION good() RETURNS INT RETURN 1")
    assert (result.exit_code, list(written(folder))) == (1, ["good.yaml"])
    assert "script.sql:2: " in result.output
    assert cause in result.output


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"SELECT 1", "has no CREATE FUNCTION"), ("-- 조회".encode("cp949"), "UTF-8"), ("a".encode("utf-16-le"), "UTF-8")],
)
def test_a_file_of_no_use_says_why(folder, tmp_path, content, cause):
    (tmp_path / "bad.sql").write_bytes(content)
    error = imported(folder, tmp_path / "bad.sql").exception
    assert isinstance(error, SetupError)
    assert cause in str(error)
