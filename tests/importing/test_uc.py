"""`supervisor import-uc`: what it writes loads and runs."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from supervisor.caller import Caller
from supervisor.cli import app
from supervisor.errors import SetupError
from supervisor.importing.uc.comments import keys_of
from supervisor.importing.uc.effects import python_doubt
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
        ("f() RETURNS INT LANGUAGE PYTHON AS $$ from math import * $$", "not valid Python"),
        ("f() RETURNS STRING RETURN http_request(conn => 'c', method => 'POST').text", "it calls http_request"),
        ("f() RETURNS STRING RETURN reflect('a.B', 'c')", "it calls reflect"),
        ("f() RETURNS STRING RETURN java_method('a.B', 'c')", "it calls java_method"),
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


@pytest.mark.parametrize(
    "body",
    [
        "return round(x * 1.1, 2)",
        "import json, re; return json.dumps({'a': re.sub('-', '', x).upper()})",
        "from datetime import date, timedelta; return (date.today() + timedelta(days=x)).isoformat()",
        "return [f'{id:,}' for id in sorted(x, key=lambda item: -item)]",
    ],
)
def test_python_that_only_works_something_out_is_a_read(body):
    assert python_doubt(f"def f(x):\n    {body}") is None


@pytest.mark.parametrize(
    "body",
    [
        "import smtplib",
        "import requests; return requests.get(x).text",
        "from urllib import request",
        "import json.tool",
        "from json import codecs",
        "from . import math",
        "import json; json.codecs.open(x, 'w')",
        "import json; json.dumps = x",
        "open(x, 'w')",
        "[open for open in []]; open(x, 'w')",
        "__import__('os')",
        "return eval(x)",
        "return getattr(x, 'a')",
        "return x.__class__",
        "return (lambda: spark)()",
        "global n; n = 1",
        "class A: pass",
    ],
)
def test_any_other_python_may_act(body):
    assert python_doubt(f"def f(x):\n    {body}")


def test_sql_that_reaches_an_action_is_refused_and_an_unknown_call_waits_for_review(folder):
    result = imported(
        folder,
        """
        CREATE FUNCTION a.b.mail(t STRING) RETURNS STRING LANGUAGE PYTHON AS $$ import smtplib $$;
        CREATE FUNCTION a.b.wrapper(t STRING) RETURNS STRING RETURN a.b.mail(t);
        CREATE FUNCTION a.b.outermost(t STRING) RETURNS TABLE RETURN SELECT b.wrapper(t);
        CREATE FUNCTION a.b.stranger(t STRING) RETURNS STRING RETURN c.d.upper(t);
        CREATE FUNCTION a.b.rows_of(t STRING) RETURNS TABLE RETURN SELECT * FROM c.d.listing(t);
        CREATE FUNCTION a.b.gist(t STRING) RETURNS STRING RETURN upper(ai_query('m', t));
        """,
    )
    assert set(written(folder)) == {"mail.py.review", "stranger.yaml.review", "rows_of.yaml.review", "gist.yaml"}
    assert "outermost is not imported: it calls a.b.mail, which may change something" in result.output


@pytest.mark.parametrize(
    ("comment", "keys"),
    [
        (
            """Gives a room's state, such as 'in use'. Use it when staff ask "B2 free?", or 'what's booked today'. """
            'Do not use it for "Can I book B2?".',
            {
                "description": "Gives a room's state, such as 'in use'.",
                "use_when": """Use it when staff ask "B2 free?", or 'what's booked today'.""",
                "not_when": 'Do not use it for "Can I book B2?".',
                "examples": ["B2 free?", "what's booked today"],
            },
        ),
        (
            "남은 연차를 조회합니다. 연차를 물을 때 사용하세요. 급여 문의에는 사용하지 마세요. 예: '연차 며칠 남았어?'",
            {
                "description": "남은 연차를 조회합니다. 예: '연차 며칠 남았어?'",
                "use_when": "연차를 물을 때 사용하세요.",
                "not_when": "급여 문의에는 사용하지 마세요.",
                "examples": ["연차 며칠 남았어?"],
            },
        ),
        (
            "남은 연차를 조회합니다. 급여 문의에는 사용하지 마세요. 예: “급여 언제 나와요?”",
            {
                "description": "남은 연차를 조회합니다.",
                "not_when": "급여 문의에는 사용하지 마세요. 예: “급여 언제 나와요?”",
            },
        ),
        (
            "'승인 대기' 건을 봅니다.\n예시 질문:\n- “대기 건 목록”\n- 「결재 현황 보여줘」",
            {
                "description": "'승인 대기' 건을 봅니다.\n예시 질문:\n- “대기 건 목록”\n- 「결재 현황 보여줘」",
                "examples": ["대기 건 목록", "결재 현황 보여줘"],
            },
        ),
    ],
)
def test_a_comment_gives_examples_and_when_to_use_the_tool(comment, keys):
    assert keys_of(comment) == keys


def test_the_agent_lists_only_what_no_agent_has_and_is_written_once(folder):
    imported(folder, SCRIPT)
    imported(folder, SCRIPT)
    (folder / "tools/late_fee.py.review").rename(folder / "tools/late_fee.py")
    agents = load_workspace(folder).agents
    assert (sorted(agents), agents["billing"].tools) == (["billing", "desk"], ["late_fee"])


PASTED = """
    CREATE TABLE main.shop.stock (item STRING COMMENT '품목', qty INT) USING DELTA;
    INSERT INTO main.shop.stock VALUES ('우산', 3), ('장갑', 40);
    CREATE FUNCTION main.shop.low_stock() RETURNS TABLE
    COMMENT '재고가 부족한 품목을 조회합니다. 예: "재고 부족한 품목 알려줘", "뭐가 곧 품절이야?"'
    RETURN SELECT item, qty FROM main.shop.stock WHERE qty < 5;
    CREATE FUNCTION main.shop.reorder(Qty INT) RETURNS STRING LANGUAGE PYTHON COMMENT '발주를 넣습니다.' AS $$
      import os
      if Qty > 9:
          return f"발주 실패: {Qty}개는 너무 많습니다"
      return f"{Qty}개 발주를 완료했습니다"
    $$;
    CREATE FUNCTION main.shop.ring_all() RETURNS ARRAY<STRING> LANGUAGE PYTHON COMMENT '모두 호출합니다.' AS $$
      import os
      return ["민수", "지영"]
    $$
"""


def test_a_pasted_script_becomes_a_workspace_and_an_action_shows_what_it_returns(tmp_path, open_desk):
    assert imported(tmp_path / "new", PASTED, "--reviewed").exit_code == 0
    made = load_workspace(tmp_path / "new")
    assert (made.config.languages, made.agents["shop"].tools) == (["ko", "en"], ["low_stock", "reorder", "ring_all"])
    assert made.tools["low_stock"].examples == ["재고 부족한 품목 알려줘", "뭐가 곧 품절이야?"]
    config = tmp_path / "new/supervisor.yaml"
    config.write_text(config.read_text().replace("  - ko\n", ""))  # other tests have trained for English already
    desk = open_desk(tmp_path / "new")
    person = desk.person("kim", ["admin"])
    assert call(desk, "low_stock").text == "item: 우산, qty: 3"

    def outcome(tool, **arguments):
        action = person.get(f"/actions/{call(desk, tool, **arguments).action.id}").json()
        person.confirm(action)
        ended = person.get(f"/actions/{action['id']}").json()
        return ended["status"], ended["result"]["message"]

    assert outcome("reorder", qty=2) == ("succeeded", "2개 발주를 완료했습니다")
    status, message = outcome("reorder", qty=10)
    assert (status, message.endswith("발주 실패: 10개는 너무 많습니다")) == ("unknown", True)
    assert outcome("ring_all")[1].endswith("민수 and 지영")


def test_tables_are_copied_whole_or_not_at_all(tmp_path):
    result = imported(tmp_path / "new", f"{PASTED};\nDELETE FROM main.shop.stock WHERE qty = 3")
    assert "tables are not copied: script.sql:" in result.output
    assert not (tmp_path / "new/database").exists()
