"""`supervisor eval` changes nothing, whatever the settings point at and whatever a case says."""

import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.desk import write_files
from tests.support.scripted import Calls
from tests.support.servers import SECRET, MockService

ACTIONS = {"renew_loan": "Renew LN-101", "email_receipt": "Email me a receipt", "book_room": "Reserve the seminar hall"}
CONFIRMED = [
    {"turns": [{"text": text, "status": "needs_confirmation"}, {"text": "yes", "tools": [tool], "status": "answered"}]}
    for tool, text in ACTIONS.items()
]
READS = [
    {"text": "When is LN-101 due?", "tools": ["due_date"]},
    {"text": "Which rooms are free?", "tools": ["free_rooms"]},
]


@pytest.fixture
def service(library, monkeypatch):
    with MockService(lambda request: {"room": "Real Attic"}) as mock:
        monkeypatch.setenv("ROOMS_URL", mock.url)
        yield mock


@pytest.fixture
def real(library, service, monkeypatch):
    """Points every setting at something real, and checks afterwards that it is untouched."""
    file = library / "real.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((library / "seed.sql").read_text().replace("Seeded", "Real"))
    before = file.read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        settings = {
            "DATABASE_URL": f"sqlite:///{file}",
            "ACTION_DATABASE_URL": f"sqlite:///{file}",
            "REDIS_URL": f"redis://{address}",
            "SMTP_URL": f"smtp://{address}",
            "WEBHOOK_URL": f"http://{address}",
            "WEBHOOK_SECRET": SECRET,
        }
        for name, value in settings.items():
            monkeypatch.setenv(f"SUPERVISOR_{name}", value)
        yield
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert file.read_bytes() == before
    assert not (library / ".supervisor").exists()


def test_a_yes_executes_nothing_and_reads_get_scratch_data(evaluate, real, service):
    report = evaluate([*CONFIRMED, *READS])
    assert report["figures"]["cases"]["share"] == 1
    assert "Seeded Atlas" in report["turns"][-2]["reply"]
    assert service.received == []
    assert any("free_rooms" in note for note in report["notes"])


def test_live_reads_reach_real_data_and_a_yes_still_executes_nothing(evaluate, real, service):
    report = evaluate([*CONFIRMED, *READS], "--live-reads")
    assert report["figures"]["cases"]["share"] == 1
    assert "Real Atlas" in report["turns"][-2]["reply"]
    assert "Real Attic" in report["turns"][-1]["reply"]
    assert [request.path for request in service.received] == ["/free"]


def test_a_remote_agent_is_called_only_with_live_reads(library, evaluate, model):
    agent = f"""
        description: Parking permits.
        access: public
        remote: {{url: "{model.url}", model: parking}}
        examples: [I need a parking permit, parking permit please, get a permit for parking, my parking permit, parking]
    """
    write_files(library, {"agents/parking.yaml": agent})
    model.play("A permit costs $40.00 a term. See the Campus Rules.")
    case = {"text": "I need a parking permit", "routes": ["parking"], "facts": "40 dollars", "cites": "campus rules"}
    assert evaluate([case])["turns"][0]["marks"] == {"agent": True, "facts": False, "cites": False}
    assert model.requests == []
    report = evaluate([case], "--live-reads")
    assert report["turns"][0]["marks"] == {"agent": True, "facts": True, "cites": True}
    assert report["notes"] == ["Remote agents that were sent messages, and may have acted on them: parking."]


def test_the_flat_agent_executes_nothing_either(evaluate, real, service, with_model):
    with_model.play(lambda request: "" if request["messages"][-1]["role"] == "tool" else Calls(("book_room", {})))
    report = evaluate(CONFIRMED[-1:], "--flat", "--live-reads")
    assert [turn["status"] for turn in report["comparison"]["flat_turns"]] == ["needs_confirmation", "answered"]
    assert service.received == []
