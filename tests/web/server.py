"""The product on a loopback port, in a thread of this process."""

import socket
import threading

import uvicorn

from supervisor.app import create_app
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from tests.support.servers import SECRET, eventually, free_port


class WebServer:
    """Keyword arguments are settings. After `stop()`, `start()` serves the same data at the same address."""

    def __init__(self, built, data_dir, port=None, **settings):
        self._built, self._port = built, port or free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.settings = Settings(**{"data_dir": data_dir, "jwt_secret": SECRET, "rate_limit": 0} | settings)
        create_own_files(built.workspace, self.settings)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        app = create_app(self.settings, self._built)
        self._server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="on", timeout_graceful_shutdown=0))
        listener = socket.create_server(("127.0.0.1", self._port))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        return self

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
