"""`supervisor extract` against a scripted model server, through the provider's own SDK."""

import csv
import json
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl
import psycopg
import pytest
from typer.testing import CliRunner, Result

from supervisor.cli import app
from supervisor.values import digest, freeze
from tests.support.scripted import Calls, ScriptedModel
from tests.support.servers import PostgresServer

SCHEMA = """
fields:
  party: {description: Who pays.}
  amount: {type: decimal}
  start: {type: date}
"""
Fields = dict[str, Any]


def truthful(document: str) -> Fields:
    party = document.splitlines()[-1].partition(" pays")[0]
    return {"party": {"quote": f"{party} pays", "value": party}, "amount": {"quote": "$1,200.50", "value": 1200.5}}


class Provider:
    """Answers with `script(document)` as a call of the output tool, or with HTTP 400 where that is None."""

    def __init__(self, model: ScriptedModel) -> None:
        self.script: Callable[[str], Fields | None] = truthful
        self.model = model
        model.play(self._answer)

    def _answer(self, request: dict[str, Any]) -> Calls | int:
        fields = self.script(next(message["content"] for message in request["messages"] if message["role"] == "user"))
        return 400 if fields is None else Calls((request["tools"][0]["function"]["name"], fields))


@pytest.fixture
def provider(model: ScriptedModel, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Provider:
    monkeypatch.chdir(tmp_path)
    Path("schema.yaml").write_text(SCHEMA)
    Path("contracts").mkdir()
    for name, value in model.settings.items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    return Provider(model)


def contracts(*parties: str) -> None:
    for number, party in enumerate(parties):
        Path(f"contracts/{number}.txt").write_text(f"{party} pays $1,200.50 from 1 March 2025.", "utf-8")


def run(*options: str) -> Result:
    return CliRunner().invoke(app, ["extract", "--schema", "schema.yaml", "contracts", *options])


def rows(result: Result) -> list[dict[str, str]]:
    return list(csv.DictReader(result.stdout.splitlines()))


def test_values_come_with_their_quotations_and_what_is_absent_is_empty(provider: Provider) -> None:
    contracts("한빛상사")
    assert run("--output", "out.jsonl").exit_code == 0
    assert json.loads(Path("out.jsonl").read_bytes()) == {
        "document": "0.txt",
        "party": "한빛상사",
        "party_quote": "한빛상사 pays",
        "amount": "1200.5",
        "amount_quote": "$1,200.50",
        "start": None,
        "start_quote": None,
        "problems": None,
        "worked_out": None,
        "document_path": str(Path("contracts/0.txt").resolve()),
    }


def test_an_invented_value_is_asked_for_again_and_then_left_empty(provider: Provider) -> None:
    contracts("Acme")
    provider.script = lambda text: truthful(text) | {"start": {"quote": "from 2 May 2024", "value": "2024-05-02"}}
    (row,) = rows(run())
    assert (row["party"], row["start"], row["problems"]) == ("Acme", "", "start: the quotation is not in the document")
    assert len(provider.model.requests) == 2


def test_a_spreadsheet_runs_nothing(provider: Provider) -> None:
    contracts("=cmd()")
    run("--output", "out.csv")
    (row,) = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert (row["party"], row["party_quote"]) == ("'=cmd()", "'=cmd() pays")


def test_documents_are_read_side_by_side(provider: Provider) -> None:
    def when_all_have_asked(document: str) -> Fields:
        together.wait(20)
        return truthful(document)

    contracts("A", "B", "C")
    together, provider.script = threading.Barrier(3), when_all_have_asked
    assert [row["party"] for row in rows(run("--jobs", "3"))] == ["A", "B", "C"]


def test_the_budget_holds_and_the_next_run_goes_on(provider: Provider) -> None:
    contracts(*"ABCDEFGHIJ")
    stopped = run("--budget-usd", "0.01")
    assert stopped.exit_code == 1 and "does not cover" in stopped.stderr
    assert 0 < provider.model.usd <= 0.01
    finished = run()
    assert (finished.exit_code, [row["party"] for row in rows(finished)]) == (0, list("ABCDEFGHIJ"))
    assert len(provider.model.requests) == 10


def test_a_changed_document_or_schema_is_read_again(provider: Provider) -> None:
    contracts("A", "B")
    run()
    contracts("C")
    assert ([row["party"] for row in rows(run())], len(provider.model.requests)) == (["C", "B"], 3)
    Path("schema.yaml").write_text(SCHEMA.replace("Who pays", "The buyer"))
    run()
    assert len(provider.model.requests) == 5


def test_one_failure_does_not_stop_the_rest(provider: Provider) -> None:
    contracts("Refused", "Garbled", "Fine")
    Path("contracts/3.pdf").write_text("junk")
    odd = {"Refused": None, "Garbled": {"amount": "lots"}}
    provider.script = lambda text: odd.get(text.split()[1], truthful(text))
    result = run()
    assert result.exit_code == 1
    assert [row["party"] or row["problems"][:8] for row in rows(result)] == ["not read", "not read", "Fine", "not read"]


def test_a_database_table_keeps_one_row_for_each_document(provider: Provider) -> None:
    contracts("A", "B")
    run("--output", "sqlite:///out.db")
    contracts("C", "Refused")
    provider.script = lambda text: None if "Refused" in text else truthful(text)
    run("--output", "sqlite:///out.db")
    with closing(sqlite3.connect("out.db")) as database:
        stored = database.execute("SELECT party, amount FROM extracted ORDER BY document").fetchall()
    assert stored == [("C", 1200.5), ("B", 1200.5)]


@pytest.mark.parametrize(
    ("schema", "options", "cause"),
    [
        ("fields: {a: {type: money}}", [], "fields.a.type"),
        ("fields: {a: {}, a_quote: {}}", [], "two columns named a_quote"),
        (SCHEMA, ["--output", "out.xls"], ".csv or .jsonl"),
        (SCHEMA, ["--output", "missing/out.csv"], "folder that exists"),
        (SCHEMA, ["--output", "sqlite:///missing/out.db"], "cannot be written"),
        (SCHEMA, ["--budget-usd", "inf"], "must be an amount"),
    ],
)
def test_a_mistake_costs_nothing(provider: Provider, schema: str, options: list[str], cause: str) -> None:
    contracts("A")
    Path("schema.yaml").write_text(schema)
    assert cause in str(run(*options).exception)
    assert not provider.model.requests


def test_it_says_that_it_needs_a_model(provider: Provider, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("SUPERVISOR_MODEL")
    assert "SUPERVISOR_MODEL" in str(run().exception)


def test_postgres_gets_typed_columns(provider: Provider, postgres: PostgresServer) -> None:
    contracts("A")
    provider.script = lambda text: truthful(text) | {"start": {"quote": "1 March 2025", "value": "2025-03-01"}}
    url = postgres.new_database()
    assert run("--output", url, "--table", "contracts").exit_code == 0
    with psycopg.connect(url) as database:
        stored = database.execute("SELECT amount, start FROM contracts").fetchall()
    assert stored == [(Decimal("1200.50"), date(2025, 3, 1))]


OUTPUTS = ["out.csv", "out.jsonl", "sqlite:///out.db"]


def stored(output):
    if output.endswith(".csv"):
        return list(csv.DictReader(Path(output).read_text("utf-8-sig").splitlines()))
    if output.endswith(".jsonl"):
        return [json.loads(line) for line in Path(output).read_text("utf-8").splitlines()]
    with closing(sqlite3.connect("out.db")) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute("SELECT * FROM extracted")]


def parties_in(output):
    return {row["document"]: row["party"] for row in stored(output)}


@pytest.mark.parametrize("output", OUTPUTS)
def test_no_earlier_row_is_lost(provider, output):
    contracts("A", "B")
    run("--output", output)
    Path("later").mkdir()
    Path("later/0.txt").write_text("C pays $1,200.50.")
    for _ in range(2):
        CliRunner().invoke(app, ["extract", "--schema", "schema.yaml", "later", "--output", output])
    all_three = {"0.txt": "A", "1.txt": "B", "later/0.txt": "C"}
    assert parties_in(output) == all_three

    Path("contracts").rename("moved")
    CliRunner().invoke(app, ["extract", "--schema", "schema.yaml", "moved", "--output", output])
    Path("moved/0.txt").write_text("D pays $1,200.50.")
    provider.script = lambda text: None
    assert CliRunner().invoke(app, ["extract", "--schema", "schema.yaml", "moved", "--output", output]).exit_code == 1
    assert parties_in(output) == all_three


@pytest.mark.parametrize("output", OUTPUTS)
def test_long_decimals_and_lists_are_stored_unchanged(provider, output):
    amount, names = "-12345678901234567.891234", ["=Kim; Lee", "한빛"]
    Path("schema.yaml").write_text("fields: {amount: {type: decimal}, parties: {many: true}}")
    Path("contracts/a.txt").write_text(f"Sum: {amount} for =Kim; Lee and 한빛", "utf-8")
    readings = [{"quote": name, "value": name} for name in [*names, "Nobody"]]
    provider.script = lambda text: {"amount": {"quote": amount, "value": amount}, "parties": readings}
    run("--output", output)
    (row,) = stored(output)
    assert (row["amount"], row["parties"] if "jsonl" in output else json.loads(row["parties"])) == (amount, names)
    assert row["problems"] == "parties: item 3 is left out: the quotation is not in the document"


def test_a_table_of_the_last_release_keeps_its_rows_and_rounds_nothing(provider):
    with closing(sqlite3.connect("out.db")) as database:
        database.executescript("""
            CREATE TABLE extracted (document TEXT PRIMARY KEY, amount NUMERIC, amount_quote TEXT, problems TEXT);
            INSERT INTO extracted VALUES ('a.txt', 7, '$7', NULL);""")
    Path("schema.yaml").write_text("fields: {amount: {type: decimal}}")
    Path("contracts/a.txt").write_text(f"It costs {(amount := '1234567890.1234567891')}")
    provider.script = lambda text: {"amount": {"quote": amount, "value": amount}}
    run("--output", "sqlite:///out.db")
    assert [(row["amount"], row["problems"]) for row in stored("out.db")] == [
        (7, None),
        (None, f"amount: the column cannot hold {amount} exactly"),
    ]


def test_a_file_that_was_edited_in_a_spreadsheet_keeps_its_notes(provider):
    contracts("A")
    Path("out.csv").write_text("document;party;note\n0.txt;A;call them\ngone.txt;Z;=1+1\n")
    run("--output", "out.csv")
    found = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    assert [(row["note"], row["amount"]) for row in found] == [("call them", "1200.5"), ("=1+1", "")]


def test_a_file_that_is_something_else_is_not_overwritten(provider):
    contracts("A")
    Path("out.csv").write_text("name,phone\nKim,123\n")
    assert "would be lost" in str(run("--output", "out.csv").exception)
    assert Path("out.csv").read_text() == "name,phone\nKim,123\n" and not provider.model.requests


def test_a_finished_document_is_not_parsed_again(provider, monkeypatch):
    contracts("A")
    first = run().stdout
    monkeypatch.delattr("supervisor.extraction.run.read_in_turn")
    assert run().stdout == first and "A pays" in first


def test_a_result_of_the_last_release_is_checked_again_at_no_cost(provider):
    Path("schema.yaml").write_text("fields: {fee: {type: decimal}, days: {type: integer}}")
    Path("contracts/a.txt").write_text("$1,250 in 30 days")
    fields = {"fee": {"type": "decimal", "description": ""}, "days": {"type": "integer", "description": ""}}
    key = digest(1, {"description": "", "fields": fields}, "scripted", "a\n$1,250 in 30 days")
    row = {"fee": Decimal("1.25"), "fee_quote": "$1,250", "days": 30, "days_quote": "30 days", "problems": None}
    Path(".supervisor/extractions").mkdir(parents=True)
    Path(f".supervisor/extractions/{key}.json").write_text(freeze(row))
    (row,) = rows(run())
    assert (row["fee"], row["days"], row["problems"][:4], provider.model.requests) == ("", "30", "fee:", [])


def test_a_value_that_the_model_gives_up_on_stays_a_problem(provider):
    Path("contracts/a.txt").write_text("From 01/02/2025")
    answers = iter([{"start": {"quote": "01/02/2025", "value": "2025-01-02"}}, {}])
    provider.script = lambda text: next(answers)
    assert "day or the month first" in rows(run())[0]["problems"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("known.csv", "document,party,amount,start\n0.txt,a,1200.50,\n1.txt,Z,,2025-03-01\n"),
        ("known.csv", "Checked in May\n\nDocument;Party;Amount;Start\n0.TXT;A;1.200,50 €;\n;;;\n1.txt;Z;;1 March 2025"),
        (
            "known.xlsx",
            [["document", "party", "amount", "start"], ["0.txt", "A", 1200.5], ["1.txt", "Z", None, date(2025, 3, 1)]],
        ),
    ],
)
def test_a_run_is_scored_against_known_values(provider, name, content):
    contracts("A", "B", "Unscored")
    if isinstance(content, str):
        Path(name).write_text(content, "utf-8")
    else:
        book = openpyxl.Workbook()
        for row in content:
            book.active.append(row)
        book.save(name)
    assert [" ".join(line.split()) for line in run("--expected", name).stdout.splitlines()] == [
        "field right wrong missed extra score",
        "party 1 1 0 0 50.0%",
        "amount 1 0 0 1 50.0%",
        "start 1 0 1 0 50.0%",
        "all fields 3 1 1 1 50.0%",
        "",
        "Misses:",
        '1.txt: party: expected "Z", got "B"',
        "1.txt: amount: expected nothing, got 1200.5",
        "1.txt: start: expected 2025-03-01, got nothing",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("document,start\n0.txt,01/02/2025", "known.csv:2: start: `01/02/2025` may have the day or the month first"),
        ("document;amount\n0.txt;1.250", "known.csv:2: amount: `1.250` has a mark"),
        ("document,amount\n0.txt,1,250", "known.csv:2: has more cells"),
        ("document,party\n9.txt,A", "has no document `9.txt`"),
        ("file,party\n0.txt,A", "`document` column"),
    ],
)
def test_a_mistake_in_the_known_values_costs_nothing(provider, content, cause):
    contracts("A")
    Path("known.csv").write_text(content)
    assert cause in str(run("--expected", "known.csv").exception) and not provider.model.requests
