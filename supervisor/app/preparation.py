"""The slow part of a reload, in a process of its own: checking an edition, training on it, and indexing.

What it makes goes into the caches and the edition's folder. A worker thus spends no time or memory on it, and a Python
tool that hangs or crashes on import takes no worker with it.
"""

import asyncio
import json
import logging
import os
import pickle
import signal
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path
from subprocess import PIPE

from supervisor.errors import SetupError, SupervisorError, ToolFailed, Unavailable
from supervisor.monitoring.logs import log_as_json
from supervisor.reloading.editions import Edition
from supervisor.settings import Settings
from supervisor.workspace import Workspace

LOAD_SECONDS = 120
log = logging.getLogger("supervisor.app.preparation")


async def prepare_in_child(settings: Settings, root: Path, edition: Edition) -> None:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    child = await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", __name__, env=environment, stdin=PIPE)
    assert child.stdin
    try:
        child.stdin.write(pickle.dumps((settings, root, edition)))
        await child.wait()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        child.stdin.close()
        await child.wait()
    if (file := edition.folder / "problem.json").exists():
        raise SetupError(json.loads(file.read_bytes()))
    if child.returncode == -signal.SIGALRM:
        raise SetupError(f"tools/: a Python file was still being imported after {LOAD_SECONDS} seconds.")
    if child.returncode or not edition.staging.exists():
        raise SetupError(f"The process that checks and trains ended with the code {child.returncode}. See the log.")


def prepare(settings: Settings, workspace: Workspace, edition: Edition) -> None:
    """The quick checks come first, and before the imports that only the rest needs."""
    _reach_databases(settings, workspace)
    if not edition.keeps_indexes:  # with the files that are served already, nothing may stop a retraining or an erasure
        _check_tools(settings, workspace)

    from supervisor.app.built import built_from
    from supervisor.encoder import Encoder
    from supervisor.runners.seeding import create_own_files

    create_own_files(workspace, settings)
    built_from(settings, workspace, Encoder(settings.encoder, settings.cache_dir, lazy=True))
    if workspace.indexes and not edition.keeps_indexes:
        _index(settings, workspace, edition.staging)
    edition.staging.mkdir(exist_ok=True)


def _reach_databases(settings: Settings, workspace: Workspace) -> None:
    from supervisor.runners.databases import Database, cause_of
    from supervisor.runners.engines import own_file, urls_of

    for name in workspace.databases:
        if not own_file(workspace, settings, name):
            with closing(Database(name, *urls_of(workspace, settings, name), settings.lease_seconds)) as database:
                try:
                    asyncio.run(database.ping())
                except (Unavailable, ToolFailed) as error:
                    raise SetupError(f"{error} {cause_of(error.__cause__ or error)}") from None


def _check_tools(settings: Settings, workspace: Workspace) -> None:
    """A misspelt column or name loads, and would then fail for every customer."""
    from supervisor.checks.names import unprovided_names
    from supervisor.checks.sql import examine_sql
    from supervisor.workspace.loading import documents_in

    findings, columns = examine_sql(workspace, settings)
    if errors := [each for each in [*findings, *unprovided_names(workspace, columns)] if each.is_error]:
        documents = documents_in(workspace.copy or workspace.root)
        raise SetupError("\n".join(documents[each.file].mistake(each.at, each.cause) for each in errors))


def _index(settings: Settings, workspace: Workspace, staging: Path) -> None:
    from supervisor.encoder.search import search_encoder
    from supervisor.retrieval.library import Library
    from supervisor.retrieval.site.mirror import Mirror
    from supervisor.retrieval.staging import stage

    stage(workspace.indexes, settings.data_folder(), staging)
    encoder = search_encoder(settings)
    library = Library(workspace.root / "indexes", workspace.indexes, staging, encoder, words=workspace.words)
    for name, spec in workspace.indexes.items():
        if not all(map(Mirror(library.home(name)).pages, spec.sources)):  # else it would say that the help does not say
            from supervisor.retrieval.site.sources import failure, visit_sources

            for visit in visit_sources(spec, library.home(name)):
                if visit.failures:
                    log.error("%s", failure(visit))
    for cause in library.build().skipped:
        log.warning("Not indexed: %s", cause)


def _end_with_the_worker(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def _main() -> None:
    settings, root, edition = pickle.load(sys.stdin.buffer)  # from the worker that started this process
    threading.Thread(target=_end_with_the_worker, args=[sys.stdin.fileno()], daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    log_as_json(settings.log_level)
    try:
        signal.alarm(LOAD_SECONDS)
        workspace = edition.checked(root)
        signal.alarm(0)
        prepare(settings, workspace, edition)
    except (SupervisorError, OSError) as error:
        (edition.folder / "problem.json").write_text(json.dumps(str(error)))
    except BaseException:
        log.exception("The workspace could not be prepared.")
    os._exit(0)  # a Python tool may have started a thread that never ends


if __name__ == "__main__":
    _main()
