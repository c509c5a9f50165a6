"""The nightly digest, with more tools and jobs beside it. None has a schedule, so only a test starts a run."""

import itertools
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.desk import write_files
from tests.support.scripted import PRICES, ScriptedModel
from tests.support.servers import SECRET, MockService
from tests.support.workspaces import ROOT

NOTE = """
    description: Writes a note.
    access: [reports]
    parameters: {{text: The note}}
    action: {{{}}}
    sql: INSERT INTO notes VALUES (:text, :now, :user_id)
    """
FILES = {
    "supervisor.yaml": """
        format: 1
        languages: [en]
        timezone: Asia/Seoul
        databases:
          main: {file: inquiries.db, seed: database/seed.sql}
        jobs:
          digest: &digest {tool: make_digest, roles: reports, with: {day: "{{ yesterday }}"}, unattended: true}
          cheap: {<<: *digest, budget_usd: 0.0001}
          hasty: {<<: *digest, budget_seconds: 0.000001}
          note: &note {tool: note, roles: reports, with: {text: "for {{ today }}"}, unattended: true}
          attended: {<<: *note, with: {text: the same}, unattended: false}
          for_staff: {<<: *note, tool: note_for_staff}
          by_rule: {<<: *note, tool: note_by_rule}
          limited: {<<: *note, tool: limited_note}
          everything: {tool: everything, roles: reports}
          bad_line: {<<: *note, schedule: 0 25 * * *}
          bad_tool: {tool: noet}
          bad_role: {<<: *note, roles: []}
          bad_with: {<<: *note, with: {text: "{{ yesteday }}"}}
        """,
    "tools/note.yaml": NOTE.format(""),
    "tools/note_for_staff.yaml": NOTE.format("confirm: admin"),
    "tools/note_by_rule.yaml": NOTE.format("admin_if: text | length > 3"),
    "tools/limited_note.yaml": NOTE.format("daily_limit: {count: 1}"),
    "tools/everything.yaml": """
        description: Lists numbers.
        access: [reports]
        sql: WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 3000) SELECT i FROM n
        """,
    "tools/explain.yaml": """
        description: Explains the numbers.
        access: [reports]
        parameters: {code: {sensitive: true}}
        chain:
          - everything
          - {prompt: "For {{ code }}: {{ everything.rows | map(attribute='i') | join(' ') }}", as: said}
        reply: "In short: {{ said.text }}"
        """,
    "tools/dictate.yaml": """
        description: Has the model write a note.
        access: [reports]
        chain: [{prompt: Write a note., as: draft}, {tool: note, with: {text: "{{ draft.text }}"}}]
        """,
    "agents/reports.yaml": "description: Reports.\ntools: [get_digest, explain, dictate]",
}
_days = itertools.count()


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/nightly-digest", tmp_path_factory.mktemp("jobs") / "workspace")
    with (folder / "database/seed.sql").open("a") as seed:
        seed.write("CREATE TABLE notes (text TEXT, at TEXT, user TEXT);")
    return write_files(folder, FILES)


@pytest.fixture(scope="package")
def shared(folder, desk_maker):
    with ExitStack() as stack:
        model, hook = stack.enter_context(ScriptedModel()), stack.enter_context(MockService())
        settings = {"webhook_url": hook.url, "webhook_secret": SECRET, "metrics_token": SECRET, **PRICES}
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("OPENAI_BASE_URL", f"{model.url}/v1")
            patch.setenv("OPENAI_API_KEY", "scripted")
            desk = desk_maker(stack, folder, model="openai-chat:scripted", **settings)
        desk.model, desk.hook = model, hook
        yield desk


@pytest.fixture
def night(shared):
    shared.model.play("Parcels are late.")
    for table in ("notes", "digests", "inquiries"):
        shared.sql(f"DELETE FROM {table}")
    return shared


@pytest.fixture
def at():
    """02:00 in Seoul, on a day that no other test has run for."""
    return datetime(2030, 1, 1, 17, tzinfo=UTC) + timedelta(10 * next(_days))
