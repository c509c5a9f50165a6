"""Conversation tests hold what is said and done, and touch nothing real."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest

from supervisor.errors import SetupError
from supervisor.workspace.sample import sample_folder
from tests.support.desk import write_files

RENEWAL = """
  - name: renewal
    turns:
      - {text: Renew LN-101, proposes: {renew_loan: {loan_id: LN-101}}}
      - text: "yes"
        outcome: {renew_loan: succeeded}
        database: {sql: "SELECT renewals FROM loans ORDER BY id", rows: [1, 0]}
"""
ANSWERED = """
  - name: answered
    answers: [{tool: free_rooms, gives: {room: Blue Room}}, {tool: book_room, gives: {status: succeeded}}]
    turns:
      - {text: "Which rooms are free?", says: Blue Room}
      - {text: Reserve the seminar hall, proposes: book_room}
      - {press: confirm, outcome: {book_room: succeeded}}
      - {text: print a poster, proposes: print_poster}
      - {text: "yes", answers: {tool: print_poster, outcome: unknown}, outcome: {print_poster: unknown}}
      - {text: Email me a receipt, proposes: email_receipt}
      - {text: "yes", outcome: {email_receipt: succeeded}, mails: {to: ann@example.com, says: thank you}}
"""


@pytest.fixture
def run(whole_library, command):
    """run(tests, *flags) gives each test's failure by its name."""

    def play(tests, *flags, top=""):
        (whole_library / "tests.yaml").write_text(f"{top}\ntests:{tests}")
        done = command("eval", "tests.yaml", "--json", *flags)
        failures = {test["name"]: test["failure"] for test in json.loads(done.stdout)["tests"]}
        assert done.exit_code == any(failures.values())
        return failures

    return play


def got(failure):
    return " ".join(miss["got"] for miss in failure["misses"])


def test_actions_run_on_a_fresh_copy_and_nothing_goes_out(run, real, service, whole_library):
    unanswered = """
  - {name: http, turns: [{text: "Which rooms are free?"}]}
  - {name: python, turns: [{text: what are the opening hours}]}
  - {name: mcp, turns: [{text: print a poster, proposes: print_poster}, {text: "yes"}]}
"""
    failures = run(RENEWAL + RENEWAL.replace("name: renewal", "name: again") + ANSWERED + unanswered)
    assert [failures[name] for name in ("renewal", "again", "answered")] == [None] * 3
    assert "free_rooms is an HTTP tool, which a test does not call" in got(failures["http"])
    assert "really_run" in got(failures["python"])
    assert "print_poster is an MCP tool" in got(failures["mcp"])
    assert service.received == []
    assert not list(whole_library.glob("tools/*.called"))


def test_every_check_can_fail_and_says_where(whole_library, command):
    asked = "{text: Renew LN-101, proposes: renew_loan}"
    turns = {
        "proposes": "{text: Renew LN-101}",
        "outcome": f"{asked}, {{text: 'yes'}}",
        "hands_off": "{text: I want to talk to a person}",
        "staff": f"{asked}, {{staff: approve}}",
        "all": "{text: 'When is LN-101 due?', says: Poems, never_says: Atlas, routes: rooms, status: declined, "
        "calls: {due_date: {loan_id: LN-202}}, cites: rules, mails: {to: ann@example.com}, proposes: book_room, "
        "outcome: {book_room: succeeded}, database: {sql: SELECT COUNT(*) FROM loans, rows: 3}}",
    }
    lines = "".join(f"  - {{name: {name}, turns: [{steps}]}}\n" for name, steps in turns.items())
    (whole_library / "tests.yaml").write_text(f"tests:\n{lines}")
    done = command("eval", "tests.yaml")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (1, "0 passed, 5 failed.")
    expected = (
        "tests.yaml:3, turn 2, text: yes\n    outcome\n      expected  nothing\n      got       renew_loan: succeeded"
    )
    assert expected in done.stdout
    missed = [line.strip() for line in done.stdout.splitlines() if len(line) - len(line.lstrip()) == 4]
    assert missed[:4] == list(turns)[:4]
    assert set(missed[4:]) == set("says never_says routes status calls cites mails proposes outcome database".split())  # noqa: SIM905


def test_a_python_tool_runs_where_the_file_says_so_and_the_clock_can_be_set(run, whole_library):
    tests = """
  - {name: python, turns: [{text: what are the opening hours, says: nine to five}]}
  - name: late
    now: 2030-03-12 09:00:00
    turns:
      - {text: Renew LN-101, proposes: renew_loan}
      - {now: 2030-03-12 10:00:00, press: confirm, outcome: {renew_loan: expired}}
"""
    assert run(tests, top="really_run: opening_hours") == {"python": None, "late": None}


def test_a_sqlite_file_with_no_seed_is_copied(run, whole_library):
    with closing(sqlite3.connect(file := whole_library / "own.db")) as connection:
        connection.executescript((whole_library / "seed.sql").read_text())
    before, config = file.read_bytes(), (whole_library / "supervisor.yaml").read_text()
    write_files(whole_library, {"supervisor.yaml": config.replace("{seed: seed.sql}", "'sqlite:///own.db'")})
    assert run(RENEWAL) == {"renewal": None}
    assert file.read_bytes() == before


def test_postgresql_is_copied_from_a_test_database_and_never_from_the_real_one(
    run, whole_library, postgres, monkeypatch
):

    real, template = postgres.new_database(), postgres.new_database()
    monkeypatch.setenv("SUPERVISOR_DATABASE_URL", real)
    config = (whole_library / "supervisor.yaml").read_text()
    in_postgres = RENEWAL.replace("SELECT renewals", "SELECT renewals::int")
    assert run(in_postgres * 2, "--scratch", f"main={template}") == {"renewal": None}
    for url in (real, template):
        with closing(psycopg.connect(url)) as connection:
            assert connection.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").fetchall() == []
            assert (
                connection.execute("SELECT 1 FROM pg_database WHERE datname LIKE 'supervisor_test%'").fetchall() == []
            )
    with pytest.raises(SetupError, match="that is the real database"):
        run(RENEWAL, "--scratch", f"main={real}")

    write_files(whole_library, {"supervisor.yaml": config.replace("{seed: seed.sql}", "{}")})
    failures = run(RENEWAL + ANSWERED)
    assert "The database main has no scratch copy" in got(failures["renewal"])
    assert failures["answered"] is None


def test_the_samples_own_tests_pass(sample, command, monkeypatch):
    monkeypatch.setattr("supervisor.evaluation.scratch.build", lambda *_, **__: replace(sample, scratch=True))
    done = command("eval", sample_folder() / "conversations.yaml", "--workspace", sample_folder())
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "7 passed, 0 failed."), done.stdout
