"""Each YAML, SQL and Python block of these pages starts with its file's name, and is run."""

import re
import runpy

from supervisor.checks import findings_in
from supervisor.settings import Settings
from supervisor.testing import Client
from supervisor.workspace.loading import load_workspace
from tests.support.desk import write_files
from tests.support.servers import MockService
from tests.support.workspaces import ROOT, client_with, serving, small_northwind
from tests.tools.mcp_server import make_server


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


def written_from(folder, *pages):
    return write_files(folder, {text.split()[1]: text for page in pages for text in blocks(page, "yaml|sql|python")})


def test_the_library_in_the_reference_pages(tmp_path, monkeypatch, encoder):
    monkeypatch.chdir(written_from(tmp_path, "workspace.md", "tools.md"))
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


def test_the_walkthrough_gives_the_replies_that_it_shows(tmp_path, encoder):
    small_northwind(written_from(tmp_path, "walkthrough.md"))
    assert findings_in(load_workspace(tmp_path), Settings(), encoder) == []
    exchanges = re.findall(r"you> (.*)\n(.*)", *blocks("walkthrough.md", "text"))
    assert len(exchanges) == 4
    with Client(tmp_path) as client:
        customer = client.user("ERNSH")
        assert [(said, customer.say(said)["reply"].splitlines()[0]) for said, _ in exchanges] == exchanges
