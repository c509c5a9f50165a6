"""examples/contracts, by the command and by the server. The model is scripted, and shows nothing about quality."""

import pytest
from typer.testing import CliRunner

from supervisor.cli import app
from supervisor.errors import WorkspaceError
from supervisor.workspace.loading import load_workspace
from tests.support.desk import Person, write_files
from tests.support.scripted import Calls
from tests.support.workspaces import ROOT

EXAMPLE = ROOT / "examples/contracts"
SUPPLY = (EXAMPLE / "documents/supply.txt").read_text("utf-8")
METRICS = "m" * 32
READINGS = {
    ("Alder Tools Ltd", "Birchwood Retail Inc"): {
        "price": ("$48,000", "48000"),
        "start": ("12 March 2026", "2026-03-12"),
        "end": ("one year from 12 March 2026", "2027-03-12"),
        "notice": ("three (3) months", 3),
    },
    ("주식회사 가람정보", "누리물산 주식회사"): {
        "price": ("금 일억이천만원정", "120000000"),
        "start": ("2026년 4월 1일", "2026-04-01"),
        "end": ("2026년 4월 1일부터 2년간", "2028-03-31"),
    },
    ("Erlen Technik GmbH", "Tannhof Logistik KG"): {
        "price": ("15.000,00 €", "15000"),
        "start": ("01.02.2026", "2026-02-01"),
        "end": ("31.01.2028", "2028-01-31"),
        "notice": ("sechs Monate", 6),
    },
}


def read(request):
    document = next(message["content"] for message in request["messages"] if message["role"] == "user")
    parties = next(parties for parties in READINGS if parties[0] in document)
    fields = {name: {"quote": quote, "value": value} for name, (quote, value) in READINGS[parties].items()}
    fields["parties"] = [{"quote": party, "value": party} for party in parties]
    return Calls((request["tools"][0]["function"]["name"], fields))


def test_the_command_misses_only_the_price_whose_words_and_digits_differ(model, tmp_path):
    model.play(read)
    env = {f"SUPERVISOR_{name.upper()}": str(value) for name, value in model.settings.items()}
    options = ["--schema", EXAMPLE / "extractors/contract.yaml", "--expected", EXAMPLE / "expected.csv"]
    result = CliRunner().invoke(
        app, ["extract", *map(str, [EXAMPLE / "documents", *options, "--data-dir", tmp_path])], env=env
    )
    assert result.stdout in (ROOT / "docs/extraction.md").read_text("utf-8")
    assert result.stdout.count(": expected ") == 1 and "differs in words and in digits" in result.stdout


def test_the_server_extracts_within_rights_and_limits_and_keeps_no_word_of_it(model, open_desk):
    model.play(read)
    http = open_desk(EXAMPLE, metrics_token=METRICS, daily_usd_per_user=0.5, **model.settings).http
    lawyer, admin = Person(http, "e1", ["legal"]), Person(http, "a1", ["admin"])

    def send(name="contract", who=lawyer, **body):
        return http.post(f"/v1/extract/{name}", headers={"Authorization": f"Bearer {who.token}"}, **body)

    refused = [
        (401, http.post("/v1/extract/contract", json={"text": SUPPLY})),
        (403, send(who=admin, json={"text": SUPPLY})),
        (404, send("invoice", json={"text": SUPPLY})),
        (422, send(json={"text": " "})),
        (422, send(content=b'{"text": "\\ud800"}')),
        (422, send(files={"file": ("a.pdf", b"junk")})),
        (422, send(files={"file": ("a.exe", b"junk")})),
        (400, send(files=[("file", ("a.txt", b"one")), ("file", ("b.txt", b"two"))])),
        (413, send(json={"text": "x" * 400_001})),
        (413, send(files={"file": ("a.txt", b"x" * 10_000_001)})),
        (429, send(json={"text": "word " * 70_000})),
        (422, send(json={"text": "말" * 300_000})),
    ]
    assert [response.status_code for _, response in refused] == [status for status, _ in refused]
    assert refused[-1][1].json()["code"] == "budget_exceeded" and not model.requests

    as_text, as_file = send(json={"text": SUPPLY}).json(), send(files={"file": ("a.txt", SUPPLY.encode())}).json()
    parties = ["Alder Tools Ltd", "Birchwood Retail Inc"]
    fields = {"parties": parties, "price": "48000", "start": "2026-03-12", "end": "2027-03-12", "notice": 3}
    assert as_text["fields"] == as_file["fields"] == fields and as_text["quotes"]["parties"] == parties
    assert (as_text["worked_out"], as_text["problems"]) == ({"end": "2026-03-12 + 1 year"}, [])
    assert as_text["usage"]["usd"] + as_file["usage"]["usd"] == pytest.approx(model.usd)

    model.play(400)
    assert send(json={"text": SUPPLY}).json()["code"] == "model_failed"
    calls = admin.get("/admin/calls?user=e1")
    assert [(call["tool"], call["outcome"]) for call in calls.json()["items"][:2]] == [
        ("contract", "error"),
        ("contract", "ok"),
    ]
    assert "Alder" not in calls.text
    counted = http.get("/metrics", headers={"Authorization": f"Bearer {METRICS}"}).text
    assert 'supervisor_extractions_total{extractor="contract",outcome="ok"} 2.0' in counted


def test_an_extractor_must_say_who_may_use_it(tmp_path):
    write_files(tmp_path, {"supervisor.yaml": "format: 1", "extractors/a.yaml": "fields: {party: {}}"})
    with pytest.raises(WorkspaceError, match=r"extractors/a.yaml:1: access: is required"):
        load_workspace(tmp_path)
