import json

import pytest
from typer.testing import CliRunner

from supervisor.cli import app
from tests.support.desk import write_files

LIBRARY = {
    "supervisor.yaml": """
        format: 1
        languages: [en]
        databases: {main: {seed: seed.sql}}
        demo: {user: ann}
    """,
    "seed.sql": """
        CREATE TABLE loans (id TEXT, reader TEXT, title TEXT, renewals INTEGER);
        INSERT INTO loans VALUES ('LN-101', 'ann', 'Seeded Atlas', 0), ('LN-202', 'bob', 'Seeded Poems', 0);
    """,
    "agents/loans.yaml": "{description: Borrowed books., tools: [due_date, renew_loan, email_receipt]}",
    "agents/rooms.yaml": "{description: Study rooms., tools: [free_rooms, book_room]}",
    "tools/due_date.yaml": """
        description: Says when a loan is due.
        access: own
        parameters: {loan_id: {description: The loan, example: LN-100}}
        sql: SELECT title FROM loans WHERE id = :loan_id AND reader = :user_id
        examples: ["When is LN-101 due?", when is my loan due, due date of LN-300, what day is my book due, is it due]
    """,
    "tools/renew_loan.yaml": """
        description: Renews a loan.
        access: own
        parameters: {loan_id: {description: The loan, example: LN-100}}
        action: {preview: "SELECT title FROM loans WHERE id = :loan_id AND reader = :user_id"}
        sql: UPDATE loans SET renewals = renewals + 1 WHERE id = :loan_id
        examples: [Renew LN-101, renew my loan, please renew LN-300, I want to renew a book, extend and renew it]
    """,
    "tools/email_receipt.yaml": """
        description: E-mails a receipt.
        access: own
        email: {to: "{{ user_id }}@example.com", subject: Receipt, body: Thank you.}
        examples: [Email me a receipt, send my receipt, email the receipt, I need a receipt by email, receipt please]
    """,
    "tools/free_rooms.yaml": """
        description: Lists the free study rooms.
        access: public
        http: {url: "${ROOMS_URL}/free"}
        examples: ["Which rooms are free?", any free rooms, list the free rooms, is a room free, show free study rooms]
    """,
    "tools/book_room.yaml": """
        description: Reserves a seminar hall.
        access: own
        action: {confirm: customer}
        http: {url: "${ROOMS_URL}/book", method: POST, json: {reader: "{{ user_id }}"}}
        examples: [Reserve the seminar hall, reserve a hall, I want to reserve the hall, hall reservation, reserve it]
    """,
}


@pytest.fixture
def library(tmp_path, monkeypatch, encoder):
    """A small workspace, in a scratch folder that commands run from."""
    monkeypatch.setattr("supervisor.app.built.Encoder", lambda *_: encoder)  # loading it for each command takes seconds
    monkeypatch.setenv("ROOMS_URL", "http://127.0.0.1")
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path, LIBRARY)


@pytest.fixture
def with_model(model, monkeypatch):
    for name, value in (model.settings | {"direct": "false"}).items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    return model


@pytest.fixture
def command(library):
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def evaluate(library, command):
    """evaluate(rows, *flags) gives the JSON report."""

    def run(rows, *flags):
        (library / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return json.loads(command("eval", "cases.jsonl", "--json", *flags).stdout)

    return run
