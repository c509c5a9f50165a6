"""A server's visit to the sources of one index, in a process of its own. It prints what the server should log.

A worker thus spends no memory on a build. The workspace is read anew, so that an older `access` never comes back.
"""

import json
import logging
import sys

from supervisor.encoder.search import search_encoder
from supervisor.errors import SupervisorError
from supervisor.retrieval.library import Library
from supervisor.retrieval.site.sources import failure, summary, visit_sources
from supervisor.settings import load_settings
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import workspace_folder


def refresh(name: str) -> list[tuple[int, str]]:
    settings = load_settings()
    workspace = load_workspace(workspace_folder(settings))
    if name not in workspace.indexes:
        sys.exit("The workspace no longer has it.")
    encoder = search_encoder(settings)
    library = Library(
        workspace.root / "indexes", workspace.indexes, settings.data_folder(), encoder, words=workspace.words
    )
    visits = visit_sources(workspace.indexes[name], library.home(name))
    skipped = [*(line for visit in visits for line in visit.skipped), *library.update(name).skipped]
    return [
        *((logging.WARNING, f"Not indexed: {line}") for line in skipped),
        *((logging.ERROR, failure(visit)) for visit in visits if visit.failures),
        *((logging.INFO, summary(visit)) for visit in visits),
    ]


if __name__ == "__main__":
    try:
        print(json.dumps(refresh(sys.argv[1])))
    except SupervisorError as error:
        sys.exit(" ".join(str(error).split()))
