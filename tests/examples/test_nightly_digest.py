import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from supervisor.cli import app
from supervisor.errors import WorkspaceError
from supervisor.workspace.loading import load_workspace
from tests.support.workspaces import ROOT

EXAMPLE = ROOT / "examples/nightly-digest"


@pytest.fixture
def command(tmp_path, encoder, monkeypatch):
    monkeypatch.setattr("supervisor.app.built.Encoder", lambda *_: encoder)
    places = ["--workspace", str(EXAMPLE), "--data-dir", str(tmp_path)]
    return lambda *arguments: CliRunner().invoke(app, ["run", *arguments, *places])


def test_the_nightly_digest(command, model, monkeypatch, tmp_path):
    for name, value in model.settings.items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    model.play(401, "Delivery: 2\nBilling: 2")
    failed = command("digest", "--at", "2030-01-31T02:00")
    assert failed.exit_code == 1 and "supervisor run digest --at 2030-01-31T02:00:00+09:00" in failed.output
    done, again = command("digest", "--at", "2030-01-31T02:00"), command("digest", "--at", "2030-01-30T17:00:00Z")
    assert (done.exit_code, again.exit_code) == (0, 0) and "has already run" in again.output

    sent = model.requests[-1]["messages"][-1]["content"]
    assert "due on Monday" in sent and "쿠폰" in sent and "Saturdays" not in sent and "password" not in sent
    with closing(sqlite3.connect(tmp_path / "inquiries.db")) as database:
        assert database.execute("SELECT * FROM digests").fetchall() == [("2030-01-30", 4, "Delivery: 2\nBilling: 2")]


@pytest.mark.parametrize(
    "arguments, cause",
    [(["digets"], "no job named digets. Did you mean `digest`?"), (["digest", "--at", "last night"], "--at must be")],
)
def test_a_slip_in_the_command_is_named(command, arguments, cause):
    assert cause in str(command(*arguments).exception)


def test_jobs_need_no_agent(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "jobs", ignore=shutil.ignore_patterns("agents"))
    assert list(load_workspace(folder).config.jobs) == ["digest"]


@pytest.mark.parametrize("line", ["* * * * *", "*/5 * * * *", "@daily"])
def test_a_cron_line_that_needs_quotes_is_named(tmp_path, line):
    (tmp_path / "supervisor.yaml").write_text(f"format: 1\njobs:\n  a:\n    tool: t\n    schedule: {line}\n")
    with pytest.raises(WorkspaceError, match=r"supervisor\.yaml:5: .*quotes .* cron line"):
        load_workspace(tmp_path)


def test_the_page_shows_the_examples_own_files():
    blocks = re.findall(r"^```yaml\n# (\S+)\n(.*?)^```", (ROOT / "docs/jobs.md").read_text("utf-8"), re.M | re.S)
    assert len(blocks) == 2 and all(text in (EXAMPLE / name).read_text("utf-8") for name, text in blocks)
