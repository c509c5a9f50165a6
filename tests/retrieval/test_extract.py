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

import psycopg
import pytest
from typer.testing import CliRunner, Result

from supervisor.cli import app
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
