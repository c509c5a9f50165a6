"""Real servers on loopback: Redis, PostgreSQL, `supervisor serve`, and a mock of any HTTP service."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2
import psycopg
import redis

SECRET = "only-for-tests-" + "0" * 32
COMMAND = str(Path(sys.executable).with_name("supervisor"))
FOREIGN_SETTINGS = ("SUPERVISOR_", "OPENAI_", "ANTHROPIC_", "OTEL_", "DELIVERY_WEATHER_")
KEPT_SETTINGS = ("SUPERVISOR_CACHE_DIR",)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def eventually(condition, seconds=30):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError, httpx2.TransportError, redis.ConnectionError, psycopg.OperationalError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.03)


def environment(**settings):
    return os.environ | {f"SUPERVISOR_{name.upper()}": str(value) for name, value in settings.items()}


def run_command(*arguments, cwd=None, stdin="", **settings):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, input=stdin, env=environment(**settings), capture_output=True, text=True, timeout=600
    )


class Process:
    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class RedisServer(Process):
    """After a restart it has only what `client.save()` wrote, unless `options` say otherwise."""

    def __init__(self, folder, *options):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        self._command = [
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            str(port),
            "--dir",
            folder,
            "--save",
            "",
            *options,
        ]

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL, start_new_session=True)
        eventually(self.client.ping)
        return self


def postgres_programs():
    """The folder with initdb. Debian keeps it off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class PostgresServer:
    def __init__(self, *options):
        self._folder, self.port, self._options = Path(tempfile.mkdtemp(prefix="postgres-")), free_port(), options
        self._as = {"user": "postgres", "cwd": self._folder} if os.geteuid() == 0 else {}  # it refuses to run as root
        if self._as:
            shutil.chown(self._folder, "postgres")

    def __enter__(self):
        initdb = [
            postgres_programs() / "initdb",
            "-D",
            self._folder,
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "-N",
        ]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as)
        return self.start()

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._folder)

    def start(self):
        command = [
            postgres_programs() / "postgres",
            "-D",
            self._folder,
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]
        self.process = subprocess.Popen([*command, *self._options], stderr=subprocess.DEVNULL, **self._as)
        eventually(lambda: self.run("SELECT 1") or True)
        return self

    def kill(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, database="postgres", user="postgres"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def run(self, statement, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """The URL of an empty one."""
        name = f"db_{uuid.uuid4().hex}"
        self.run(f"CREATE DATABASE {name}")
        return self.url(name)


class Served(Process):
    """One `supervisor serve`. Keyword arguments are settings."""

    def __init__(self, data_dir, *arguments, **settings):
        port = free_port()
        self.url, self.data_dir, self.log = f"http://127.0.0.1:{port}", data_dir, data_dir.parent / f"{port}.log"
        self.http = httpx2.Client(base_url=self.url, timeout=60)
        self._command = [COMMAND, "serve", "--port", str(port), "--data-dir", data_dir, *map(str, arguments)]
        self._environment = environment(**{"jwt_secret": SECRET, "rate_limit": 0} | settings)

    def start(self):
        def ready():
            assert self.process.poll() is None, self.log.read_text()
            return self.http.get("/readyz").is_success

        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, env=self._environment, stdout=log, stderr=log, start_new_session=True
            )
        try:
            eventually(ready, 600)
        except BaseException:
            self.kill()
            raise
        return self


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class MockService:
    """`answer(request)` gives a value (JSON or bytes), (status, value), (status, value, headers) or HANG_UP."""

    HANG_UP = object()

    def __init__(self, answer=lambda request: {}):
        self.answer, self.received = answer, []
        service = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Received(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
                service.received.append(request)
                if (answer := service.answer(request)) is service.HANG_UP:
                    return
                status, value, *headers = answer if isinstance(answer, tuple) else (200, answer)
                content = value if isinstance(value, bytes) else json.dumps(value).encode()
                with suppress(OSError):
                    self.send_response(status)
                    for name, text in {"Content-Type": "application/json", **dict(*headers)}.items():
                        self.send_header(name, text)
                    self.send_header("Content-Length", str(len(content)))
                    self.end_headers()
                    self.wfile.write(content)

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
