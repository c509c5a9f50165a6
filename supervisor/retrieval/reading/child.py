"""The program of the process that reads. It answers in JSON, since its parsers have seen strangers' files."""

import json
import logging
import resource
import signal
import sys
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection

from supervisor.retrieval.reading.document import Unreadable
from supervisor.retrieval.reading.formats import parse, reader_for

SWOLLEN_PAGES = 60_000
"""Having touched this many pages of memory for one file, the process is replaced, which gives them back."""


def serve(line: Connection) -> None:
    while True:
        kind, url, seconds, megabytes = line.recv()
        content = line.recv_bytes()
        reader_for(kind)
        before = _pages_touched()
        _limit(seconds, megabytes * 1_000_000)
        reply: dict[str, object]
        try:
            reply, full = {"document": parse(kind, content, url)}, False
        except Unreadable as cause:
            reply, full = {"cause": str(cause)}, False
        except MemoryError:
            full = True
        _limit(0, resource.RLIM_INFINITY)
        if full:
            reply = {"cause": f"takes more than {megabytes} MB of memory to read; split it, or save it anew"}
        reply["swollen"] = full or _pages_touched() - before > SWOLLEN_PAGES
        line.send_bytes(json.dumps(reply, default=vars, ensure_ascii=False).encode(errors="replace"))


def _limit(seconds: float, size: int) -> None:
    """Both are kept by the kernel, so they hold inside a parser that is written in C."""
    with suppress(ValueError):  # the machine's own limit is lower, or it has none of this kind
        resource.setrlimit(resource.RLIMIT_DATA, (size, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)


def _pages_touched() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    with suppress(EOFError, ConnectionError):  # the parent has gone
        serve(Connection(int(sys.argv[1])))
