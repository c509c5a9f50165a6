import json
import socket
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from supervisor.cli import app
from tests.support.desk import write_files
from tests.support.library import LIBRARY, WHOLE_LIBRARY
from tests.support.servers import SECRET, MockService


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


@pytest.fixture
def service(library, monkeypatch):
    """What the library's HTTP and MCP tools point at. It counts its calls."""
    with MockService(lambda request: {"room": "Real Attic", "status": "succeeded"}) as mock:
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


@pytest.fixture
def whole_library(library):
    return write_files(library, WHOLE_LIBRARY)
