"""Runs uvicorn, after everything that can go wrong at start has had its chance to say so plainly."""

import asyncio
import gc
import os
import resource
import socket
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from fastapi import FastAPI
from threadpoolctl import threadpool_limits
from uvicorn.supervisors import Multiprocess

from supervisor.api.origins import allowed_origins
from supervisor.app import Built, build, check_store, create_app, running
from supervisor.cli.welcome import welcome
from supervisor.errors import SetupError
from supervisor.jobs.site_visits import visit_new_sources
from supervisor.monitoring.export import collector_is_named
from supervisor.monitoring.logs import log_as_json
from supervisor.monitoring.metrics import SHARED_FOLDER
from supervisor.settings import Settings, load_settings

MAX_HEADER_BYTES = 64_000


def run_server(settings: Settings, host: str, port: int, workers: int) -> None:
    log_as_json(settings.log_level)
    allowed_origins(settings)  # both raise on a mistake, which a worker could only die of
    collector_is_named()
    with suppress(ValueError, OSError):  # each open page holds a connection, and the usual 1,024 files are too few
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with _bound(host, port) as listener:
        asyncio.run(check_store(settings))  # before the slow steps
        built = build(settings)
        asyncio.run(_try_connecting(settings, built))
        asyncio.run(visit_new_sources(settings, built.workspace))
        listener.listen(2048)
        print(welcome(settings, built.workspace, host, listener.getsockname()[1]), flush=True)
        options: dict[str, Any] = {
            "log_config": None,
            "access_log": False,
            "server_header": False,
            "lifespan": "on",
            "http": "h11",  # httptools reads a header of any size
            "h11_max_incomplete_event_size": MAX_HEADER_BYTES,
            "loop": "asyncio",  # uvloop accepts one connection a pass, so a crowd waits for seconds to be refused
            "timeout_keep_alive": 75,  # longer than a proxy's, so that the proxy is the one to close
            "timeout_graceful_shutdown": int(settings.budget_seconds) + 1,
        }
        if workers == 1:
            uvicorn.Server(uvicorn.Config(_tuned(settings, built), **options)).run([listener])
            return
        os.environ.update(SUPERVISOR_WORKSPACE=str(built.workspace.root), SUPERVISOR_DATA_DIR=str(settings.data_dir))
        del built
        config = uvicorn.Config(
            f"{__name__}:worker_app", factory=True, workers=workers, timeout_worker_healthcheck=60, **options
        )
        with TemporaryDirectory(prefix="supervisor-metrics-") as os.environ[SHARED_FOLDER]:
            Multiprocess(config, sockets=[listener]).run()


def worker_app() -> FastAPI:
    settings = load_settings()
    log_as_json(settings.log_level)
    return _tuned(settings, build(settings))


def _tuned(settings: Settings, built: Built) -> FastAPI:
    threadpool_limits(1)  # a request's matrices are small, and more threads would only spin
    app = create_app(settings, built)
    gc.freeze()  # what is loaded stays, so the collector need not walk it
    return app


async def _try_connecting(settings: Settings, built: Built) -> None:
    async with running(settings, built, housekeeping=False):
        pass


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
