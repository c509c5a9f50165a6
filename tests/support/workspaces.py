"""Small workspaces for tests, and ASGI apps on loopback."""

import socket
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import uvicorn

from supervisor.testing import Client
from tests.support.desk import write_files
from tests.support.servers import eventually

ROOT = Path(__file__).parents[2]


def with_tools(folder, tools, config="", listed=None, **files):
    """A workspace whose one agent lists every tool. `tools` is {name: the file without its description}."""
    write_files(folder, {f"tools/{name}.yaml": text for name, text in tools.items()})
    for name in tools:
        with (folder / f"tools/{name}.yaml").open("a") as file:
            file.write(f"\ndescription: {name}\n")
    write_files(folder, {"supervisor.yaml": config, **files})
    with (folder / "supervisor.yaml").open("a") as file:
        file.write("\nformat: 1\nlanguages: [en]\n")
    return write_files(folder, {"agents/desk.yaml": f"description: All.\ntools: [{', '.join(listed or tools)}]"})


def small_northwind(folder):
    with closing(sqlite3.connect(file := folder / "northwind.sqlite")) as database:
        database.executescript((ROOT / "tests/workspace/northwind.sql").read_text())
    return file


@contextmanager
def client_with(folder, databases=None, **variables):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in variables.items():
            patch.setenv(name, str(value))
        with Client(folder, databases=databases) as client:
            yield client


@contextmanager
def serving(app, port=0):
    """Gives the app's URL."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            eventually(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
