"""The examples that staff have accepted, for a command that has no store open."""

from supervisor.learning.accepted import accepted_examples
from supervisor.settings import Settings
from supervisor.store import open_store
from supervisor.store.records import Records
from supervisor.workspace.accepted import Accepted


async def accepted_in_store(settings: Settings) -> list[Accepted]:
    store = open_store(settings)
    try:
        return await accepted_examples(Records(store, settings.retention_seconds))
    finally:
        await store.close()
