"""One child process reads every file, so that a file which would take minutes or gigabytes ends that process alone."""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
from multiprocessing import Pipe

from supervisor.errors import Unavailable
from supervisor.retrieval.reading.document import Document, Section, Unreadable

IDLE_SECONDS = 30
START_SECONDS, PATIENCE = 60, 20
"""The cap is on CPU time, so that a busy machine refuses no file. The clock only ends a process that hangs."""


def caps(size: int) -> tuple[float, int]:
    """The CPU seconds and the megabytes that a file of `size` bytes may take."""
    megabytes = size / 1_000_000
    return min(10 + 20 * megabytes, 120), int(min(400 + 400 * megabytes, 1500))


class ReaderProcess:
    """It starts when a file must be read, and ends when none has come for a while."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._idle: threading.Timer | None = None
        atexit.register(self._stop)

    def read(self, kind: str, content: bytes, url: str | None = None) -> Document:
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if self._child and self._child.process.poll() is not None:
                self._stop()
            self._child = self._child or _Child()
            try:
                reply = json.loads(self._child.ask(kind, content, url))
            except BaseException:
                self._stop()
                raise
            if reply["swollen"]:
                self._stop()
            self._idle = threading.Timer(IDLE_SECONDS, self.close)
            self._idle.daemon = True
            self._idle.start()
        if "cause" in reply:
            raise Unreadable(reply["cause"])
        return Document(**reply["document"] | {"sections": [Section(**each) for each in reply["document"]["sections"]]})

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.process.kill()
            child.process.wait()
            child.line.close()


class _Child:
    def __init__(self) -> None:
        self.line, far_end = Pipe()
        # openpyxl loads NumPy, whose threads would each reserve memory.
        settings = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        with far_end:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.child", str(far_end.fileno())],
                pass_fds=[far_end.fileno()],
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )

    def ask(self, kind: str, content: bytes, url: str | None) -> bytes:
        seconds, megabytes = caps(len(content))
        try:
            self.line.send((kind, url, seconds, megabytes))
            self.line.send_bytes(content)
            if not self.line.poll(START_SECONDS + PATIENCE * seconds):
                raise Unavailable("The process that reads documents does not answer.")
            return self.line.recv_bytes()
        except (EOFError, OSError):
            ending = self.process.wait()
        if ending == -signal.SIGPROF:
            raise Unreadable(f"takes more than {seconds:.0f} seconds to read; split it, or save it anew")
        if ending >= 0 or ending == -signal.SIGTERM:  # no fault of the file, so it must not be recorded as one
            raise Unavailable(f"The process that reads documents ended with status {ending}.")
        raise Unreadable(f"damaged, or takes more than {megabytes} MB of memory to read; split it, or save it anew")
