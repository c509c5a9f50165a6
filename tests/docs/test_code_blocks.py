"""Each YAML, SQL and Python block of these pages starts with its file's name, and is run."""

import re
import runpy
import sqlite3
from contextlib import closing

from typer.testing import CliRunner

from supervisor.checks import findings_in
from supervisor.checks.examples import advice_on_examples
from supervisor.cli import app
from supervisor.settings import Settings
from supervisor.testing import Client
from supervisor.workspace.loading import load_with_documents, load_workspace
from tests.runners.mcp_server import make_server
from tests.support.desk import write_files
from tests.support.servers import MockService
from tests.support.workspaces import ROOT, client_with, serving, small_northwind


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


def written_from(folder, *pages):
    return write_files(folder, {text.split()[1]: text for page in pages for text in blocks(page, "yaml|sql|python")})


def advice_in(folder):
    workspace, documents = load_with_documents(folder)
    lines = (documents[each.file].mistake(each.at, each.cause) for each in advice_on_examples(workspace))
    return "".join(f"advice: {line}\n" for line in lines)


def test_the_library_in_the_reference_pages(tmp_path, monkeypatch, encoder):
    monkeypatch.chdir(written_from(tmp_path, "workspace.md", "tools.md", "services.md", "deployed-agents.md"))
    catalogue = MockService(lambda request: {"data": {"copies": 3}})
    keys = dict.fromkeys(["CATALOGUE_KEY", "LOCKERS_KEY", "RESEARCH_KEY"], "key")
    with catalogue, serving(make_server().streamable_http_app()) as lockers:
        urls = {"CATALOGUE_URL": catalogue.url, "RESEARCH_URL": catalogue.url, "LOCKERS_URL": f"{lockers}/mcp"}
        with client_with(tmp_path, **keys, **urls) as client:
            (finding,) = findings_in(load_workspace(tmp_path), Settings(), encoder)
            assert finding.file == ("tool", "email_card") and "SUPERVISOR_SMTP_URL" in finding.cause
            runpy.run_path("test_library.py")["test_a_loan_is_renewed_only_when_confirmed"]()

            member = client.user("m1", claims={"email": "m1@example.com"})
            assert member.say("hello")["reply"].startswith("Welcome to the library.")
            assert member.call("list_loans")["reply"] == "LN-1001: Emma, due on January 31, 2030"
            assert member.call("report_lost", loans=["LN-1001"])["action"]["summary"] == "Report LN-1001 as lost"
            assert member.call("opening_hours", day="2030-01-31")["reply"].endswith("open until 18:00.")
            assert member.call("opening_hours", day="2030-02-03")["reply"] == "We are closed on Sundays."
            assert member.call("find_copies", isbn="9780000000002")["reply"] == "Other libraries have 3 copies."
            for proposed in (member.call("open_locker", door="12"), member.call("email_card")):
                assert member.confirm(proposed["action"])["status"] == "succeeded"


def test_the_walkthrough_gives_the_advice_and_the_replies_that_it_shows(tmp_path, monkeypatch, encoder):
    monkeypatch.chdir(tmp_path)
    start = blocks("walkthrough.md", "sh")[0].splitlines()[0].split()
    assert CliRunner().invoke(app, start[1:]).exit_code == 0
    folder = written_from(tmp_path / start[-1], "walkthrough.md")
    with closing(sqlite3.connect(small_northwind(folder))) as database:
        database.execute("ALTER TABLE Orders ADD ShipAddress")
    shown_advice, chat = blocks("walkthrough.md", "text")

    examples = folder / "tools/examples/change_address.yaml"
    unread = examples.rename(examples.with_name("_later.yaml"))
    assert advice_in(folder) == shown_advice
    unread.rename(examples)
    assert advice_in(folder) == ""
    assert findings_in(load_workspace(folder), Settings(), encoder) == []

    exchanges = re.findall(r"you> (.*)\n(.*)", chat)
    assert len(exchanges) == 5
    with Client(folder) as client:
        customer = client.user("ERNSH")
        assert [(said, customer.say(said)["reply"].splitlines()[0]) for said, _ in exchanges] == exchanges
