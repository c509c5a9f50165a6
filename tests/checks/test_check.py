# ruff: noqa: E501  (one case to a line)
import sqlite3
from contextlib import closing

import psycopg
import pytest
from typer.testing import CliRunner

from supervisor.cli import app
from supervisor.workspace.sample import sample_folder
from tests.support.desk import write_files
from tests.support.servers import free_port

SCHEMA = "CREATE TABLE loans (id INTEGER, member TEXT, title TEXT); INSERT INTO loans VALUES (1, 'm1', 'Emma');"
WHOLE = "description: Lists loans.\nuse_when: They ask what is due.\nnot_when: It is a fee.\naccess: public\n"
READ = WHOLE + "sql: SELECT id, title FROM loans\n"
ACT = WHOLE + "parameters:\n  id: {type: integer, description: The loan}\naction:\n  preview: SELECT title FROM loans\n"
SOUND = {
    "supervisor.yaml": "format: 1\ndatabases: {main: {seed: seed.sql}}",
    "seed.sql": SCHEMA,
    "agents/desk.yaml": "description: Loans.\ntools: [loans]",
    "tools/loans.yaml": READ,
}


@pytest.fixture
def check(tmp_path, monkeypatch, encoder):
    """Runs the command in the workspace's folder, and gives its exit code and its lines: the advice, or the rest."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("supervisor.checks.Encoder", lambda *_: encoder)

    def run(files, *options, advice=False):
        write_files(tmp_path, SOUND | files)
        result = CliRunner().invoke(app, ["check", *options], catch_exceptions=False)
        lines = result.stdout.splitlines()[:-1]
        return result.exit_code, [line for line in lines if line.startswith("advice: ") == advice]

    return run


@pytest.fixture
def without_router(monkeypatch):
    """Training one for each case would take most of these tests' time."""
    monkeypatch.setattr("supervisor.checks.trained_weights", lambda *_: None)
    monkeypatch.setattr("supervisor.checks.confused_tools", lambda *_: [])


@pytest.fixture(scope="module")
def postgres_url(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as connection:
        connection.execute(SCHEMA)
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("SUPERVISOR_DATABASE_URL", request.getfixturevalue("postgres_url"))


def test_the_sample_has_nothing_to_report(check):
    assert check({}, "--workspace", str(sample_folder())) == (0, [])


def test_a_workspace_that_does_not_load_fails(check):
    code, (line,) = check({"tools/loans.yaml": READ + "replay: Hi"})
    assert (code, line) == (1, "error: tools/loans.yaml:6: replay: is not a known key here. Did you mean `reply`?")


@pytest.mark.parametrize(
    ("count", "code", "kinds"), [(5, 0, []), (6, 0, ["warning"]), (8, 0, ["warning"]), (9, 1, ["error"])]
)
def test_agents_are_kept_small(check, without_router, count, code, kinds):
    names = ["loans", "rooms", "hours", "events", "films", "maps", "desks", "shelves", "games"][:count]
    files = {f"tools/{name}.yaml": READ.replace("Lists loans", f"Lists {name}") for name in names}
    files["agents/desk.yaml"] = f"description: A.\ntools: {names}"
    exit_code, lines = check(files)
    assert (exit_code, [line.partition(f": agents/desk.yaml:2: tools: has {count} ")[0] for line in lines]) == (
        code,
        kinds,
    )


def test_tools_that_the_classifier_confuses_are_named(check):
    asks = ["show my loans", "which books do I have out", "what have I borrowed", "list my borrowed books", "my loans"]
    fines = ["how much is my fine", "do I owe late fees", "what is my penalty", "any overdue charges", "pay a fine"]
    files = {
        "tools/loans.yaml": f"{READ}examples: {asks}",
        "tools/borrowed.yaml": f"{READ.replace('Lists loans', 'Lists borrowed books')}examples: {[f'{ask} please' for ask in asks]}",
        "tools/fines.yaml": f"description: Fines.\nuse_when: Fees.\nnot_when: Loans.\naccess: public\nsql: SELECT 1\nexamples: {fines}",
        "agents/desk.yaml": "description: Loans.\ntools: [loans, borrowed, fines]",
    }
    code, (line,) = check(files)
    assert code == 0
    assert "confuses loans with borrowed" in line or "confuses borrowed with loans" in line


def test_advice_names_the_languages_and_parameters_that_lack_examples(check, without_router):
    labelled = [{"text": f"loans of {name}", "arguments": {"author": name}} for name in ("Poe", "Woolf", "Eco")]
    parameters = """parameters:
  author: Who wrote it
  title: Its title
  shelf: {description: Its shelf, example: SH-102}
  late: {type: boolean, description: Only late ones}
  since: {type: date, description: From}
  until: {type: date, description: To}
  most: {type: integer, description: How many}
"""
    files = {
        "supervisor.yaml": SOUND["supervisor.yaml"] + "\nlanguages: [en, ko]",
        "tools/loans.yaml": f"{READ}{parameters}examples: {[*labelled, 'my loans', 'what do I have out', '대출 목록']}",
    }
    code, (line, remedy) = check(files, advice=True)
    assert code == 0 and "supervisor examples" in remedy
    assert (
        line
        == "advice: tools/loans.yaml:1: loans needs 5 examples in ko (it has 1), and 3 examples with `arguments` for title, late, since, until."
    )


def test_an_empty_workspace_has_nothing_to_report(check, without_router, tmp_path):
    assert CliRunner().invoke(app, ["init", "--empty", "new"]).exit_code == 0
    assert check({}, "--workspace", "new") == check({}, "--workspace", "new", advice=True) == (0, [])


WARNINGS = [
    ("tools/loans.yaml", READ.replace("use_when: They ask what is due.\n", ""), "1: description: does not say when to use it."),
    ("tools/loans.yaml", READ.replace("not_when: It is a fee.\n", ""), "1: description: does not say when not to use it."),
    ("tools/loans.yaml", READ + "parameters:\n  id: {type: integer}", "7: parameters.id: does not say where a missing argument comes from."),
    ("tools/loans.yaml", WHOLE + "http:\n  url: http://127.0.0.1/\n  headers: {X-Api-Key: abc}", "7: http.headers.X-Api-Key: holds a secret."),
    ("tools/spare.yaml", READ, "1: no agent lists spare"),
    ("tools/new.yaml.txt", READ, " is not read."),
    ("tools/billing/fines.yaml", READ, " is not read."),
]  # fmt: skip


@pytest.mark.parametrize(("file", "text", "expected"), WARNINGS)
def test_a_warning_alone_passes(check, without_router, file, text, expected):
    code, (line,) = check({file: text})
    assert code == 0
    assert line.startswith(f"warning: {file}:{expected}")


SQL_ERRORS = [
    (WHOLE + "sql: UPDATE loans SET title = ''", "5: sql: a read tool must only read", "Add `action`"),
    (WHOLE + "sql: WITH gone AS (DELETE FROM loans RETURNING id) SELECT * FROM gone", "5: sql: a read tool must only read", ""),
    (WHOLE + "sql: SELECT 1; DROP TABLE loans", "5: sql: a read tool must only read", ""),
    (ACT + "sql: DELETE FROM loans; COMMIT", "9: sql: holds several statements", ""),
    (WHOLE + "sql: SELECT titel FROM loans", "5: sql: does not fit the database main", "Did you mean `title`?"),
    (WHOLE + "sql: SELECT l.titel FROM loans l", "5: sql: does not fit the database main", "Did you mean `title`?"),
    (WHOLE + "sql: SELECT id FROM lones", "5: sql: does not fit the database main", "Did you mean `loans`?"),
    (WHOLE + "sql: SELECT FROM WHERE", "5: sql: does not fit the database main", "syntax error"),
    (ACT + "sql:\n  - DELETE FROM loans\n  - INSERT INTO loans (membr) VALUES (:user_id)", "11: sql.1: does not fit", "Did you mean `member`?"),
    (ACT + "sql: UPDATE loans SET title = :titel", "9: sql: nothing provides the name titel", "Did you mean `title`?"),
    (READ + "reply: '{{ titel }}'", "6: reply: nothing provides the name titel", "Did you mean `title`?"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "start", "advice"), SQL_ERRORS)
def test_sql_is_compared_with_the_database(check, database, text, start, advice):
    code, (line,) = check({"tools/loans.yaml": text})
    assert code == 1
    assert line.startswith(f"error: tools/loans.yaml:{start}")
    assert advice in line


NAME_ERRORS = [
    (READ + "reply: '{% for loan in rows %}{{ loan.titel }}{% endfor %}'", "6: reply: loan has no column titel."),
    (READ + "empty: No {{ title }}", "6: empty: nothing provides the name title"),
    (READ + "choices: {match: titel}", "6: choices.match: the result has no column titel."),
    (ACT + "  refuse:\n    - {if: late, say: No.}\nsql: DELETE FROM loans", "10: action.refuse.0.if: nothing provides the name late"),
    (ACT + "  let: {a: b, b: id}\nsql: DELETE FROM loans", "9: action.let.a: nothing provides the name b"),
    (WHOLE + "http: {url: 'http://127.0.0.1/', query: {a: '{{ userid }}'}}", "5: http.query.a: nothing provides the name userid"),
    (WHOLE + "http: http://127.0.0.1/\nfields: [state]\nreply: '{{ stat }}'", "7: reply: nothing provides the name stat"),
    (WHOLE + "chain: [inner]\nreply: '{{ inner.titel }}'", "6: reply: inner has no column titel."),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), NAME_ERRORS)
def test_a_name_that_nothing_provides_fails(check, text, expected):
    code, lines = check({"tools/loans.yaml": text, "tools/inner.yaml": READ})
    assert code == 1
    assert lines[-1].startswith(f"error: tools/loans.yaml:{expected}")


@pytest.mark.parametrize(
    "text",
    [
        WHOLE + "sql: \"SELECT replace(title, 'a; update', ':x') AS t FROM loans; -- don't delete\"\nreply: '{{ t }}'",
        READ + "reply: '{% set n = rows | length %}{{ n }} {{ extra | default(1) }} {{ now | date }}'",
        WHOLE + "http: http://127.0.0.1/\nreply: '{{ whatever_it_answers }}'",
        ACT + "  let: {more: id + 1}\nsql: UPDATE loans SET id = :more + :more WHERE :title IS NULL OR id = :id",
    ],
)
def test_what_is_sound_or_cannot_be_known_passes(check, database, without_router, text):
    assert check({"tools/loans.yaml": text}) == (0, [])


def test_checking_changes_no_row_in_postgresql(check, without_router, postgres_url, monkeypatch):
    monkeypatch.setenv("SUPERVISOR_DATABASE_URL", postgres_url)
    assert check({"tools/loans.yaml": ACT + "sql: DELETE FROM loans"}) == (0, [])
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("SELECT COUNT(*) FROM loans").fetchone() == (1,)


def test_checking_changes_no_file_and_leaves_none(check, without_router, tmp_path):
    with closing(sqlite3.connect(tmp_path / "own.db")) as own:
        own.executescript(f"PRAGMA journal_mode = WAL; {SCHEMA}")
    files = SOUND | {
        "supervisor.yaml": "format: 1\ndatabases: {main: 'sqlite:///own.db', more: {file: more.db, seed: seed.sql}}",
        "tools/loans.yaml": ACT + "sql: DELETE FROM loans",
    }
    before = {path: path.is_file() and path.read_bytes() for path in write_files(tmp_path, files).rglob("*")}
    assert check(files) == (0, [])
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


@pytest.mark.parametrize(
    "url", ["sqlite:///missing.db", "sqlite:///seed.sql", "postgresql://u:private@127.0.0.1:PORT/d"]
)
def test_a_database_that_cannot_be_opened_fails(check, tmp_path, url):
    code, (line,) = check(
        {"supervisor.yaml": f"format: 1\ndatabases:\n  main: {url.replace('PORT', str(free_port()))}"}
    )
    assert code == 1
    assert line.startswith("error: supervisor.yaml:3: databases.main: ")
    assert "private" not in line
    assert not (tmp_path / "missing.db").exists()
