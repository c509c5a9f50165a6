"""Listens, and runs one worker or several. With several, this process only looks after them, and imports little."""

import gc
import multiprocessing
import os
import resource
import socket
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from supervisor.errors import SetupError
from supervisor.monitoring.logs import log_as_json
from supervisor.monitoring.metrics import SHARED_FOLDER
from supervisor.reloading.folders import server_folder
from supervisor.settings import Settings

MAX_HEADER_BYTES = 64_000


def run_server(settings: Settings, host: str, port: int, workers: int, *, watch: bool = False) -> None:
    log_as_json(settings.log_level)
    with suppress(ValueError, OSError):  # each open page holds a connection, and the usual 1,024 files are too few
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    options: dict[str, Any] = {
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "http": "h11",  # httptools reads a header of any size
        "h11_max_incomplete_event_size": MAX_HEADER_BYTES,
        "ws": "none",
        "loop": "asyncio",  # uvloop accepts one connection a pass, so a crowd waits for seconds to be refused
        "timeout_keep_alive": 75,  # longer than a proxy's, so that the proxy is the one to close
        "timeout_graceful_shutdown": int(settings.budget_seconds) + 1,
    }
    with _bound(host, port) as listener, server_folder(settings) as folder:
        if workers == 1:
            _worker().serve_alone(settings, folder, listener, host, options, watch)
            return
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
            given = settings, folder, host, listener.getsockname()[1]
            root, greeting = child.submit(_prepare_for_workers, *given).result()
        listener.listen(2048)
        print(greeting, flush=True)
        app = partial(_one_of_several, settings, root, folder, watch)
        options |= {"factory": True, "lifespan": "on", "workers": workers, "timeout_worker_healthcheck": 60}
        with TemporaryDirectory(prefix="supervisor-metrics-") as os.environ[SHARED_FOLDER]:
            Multiprocess(uvicorn.Config(app, **options), sockets=[listener]).run()


def _prepare_for_workers(*arguments: object) -> Any:
    return _worker().prepare_for_workers(*arguments)


def _one_of_several(*arguments: object) -> Any:
    return _worker().one_of_several(*arguments)


def _worker() -> ModuleType:
    """Imports the product only in the process that calls it."""
    gc.disable()  # imports make many objects and no garbage. The worker turns it on again
    from supervisor.cli import worker

    return worker


def _bound(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise SetupError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port or --host."
        ) from None
    listener.set_inheritable(True)
    return listener
