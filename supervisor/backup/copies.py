"""From a store to a file, and from a file to a store."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from supervisor.backup.file import Backup, Origin, writing
from supervisor.errors import SetupError, Unavailable
from supervisor.sealing import Sealer
from supervisor.settings import SECRET_FILE, Settings
from supervisor.store import STORE_FILE, Check, Delete, Put, Store, open_store
from supervisor.store.ids import new_id
from supervisor.store.portions import RESTORED, RESTORING, Portion, refuse_unfinished_restore
from supervisor.store.records import now

Report = Callable[[str, float], object]
"""Is told a step, and the share of it that is done."""


async def back_up(settings: Settings, path: Path, report: Report) -> int:
    """Returns how many values, log entries and index members it wrote."""
    # The empty backup of a mistyped place must not take the place of a good one.
    if not settings.redis_url and not (settings.data_dir / STORE_FILE).exists():
        raise SetupError(f"There is no store in {settings.data_dir}. Give --data-dir, or set SUPERVISOR_REDIS_URL.")
    sealer, count = _sealer(settings), 0
    async with _opened(settings) as store, aclosing(store.portions()) as portions:
        refuse_unfinished_restore(await store.get(RESTORING))
        with writing(path, Origin(began_at=now(), sealed=sealer and sealer.seal("backup"))) as write:
            async for portion, share in portions:
                write(portion)
                count += len(portion)
                report("Backing up", share)
            if not count:
                raise SetupError(f"{_name_of(settings)} is empty, so no backup was written.")
    report("Backing up", 1)
    return count


async def restore_from(settings: Settings, path: Path, report: Report) -> Origin:
    with path.open("rb") as file:
        backup = Backup(file, path)
        for _, share in backup.portions():
            report("Checking", share)
        report("Checking", 1)
        async with _opened(settings) as store:
            fence = await _claim(store, _name_of(settings))
            for portion, share in backup.portions():
                _still_ours(await store.load(portion, fence))
                report("Restoring", share)
            # A backup of a restored store that never served is as far behind as the first one was.
            as_of = await store.get(RESTORED) or backup.origin.began_at.isoformat()
            _still_ours(await store.commit(fence, Put(RESTORED, as_of), Delete(RESTORING)))
    report("Restoring", 1)
    return backup.origin


def has_its_secret(settings: Settings, origin: Origin) -> bool:
    sealer = _sealer(settings)
    return not origin.sealed or bool(sealer and sealer.open(origin.sealed))


async def _claim(store: Store, name: str) -> Check:
    """Marks the store, so that no server starts on it. What an unfinished restore left there is cleared."""
    try:
        await store.check()
    except SetupError as error:
        if error.code != "unfinished_restore":
            raise
    if (earlier := await store.get(RESTORING)) is None:
        async for keys in store.keys(""):
            if keys:
                raise SetupError(
                    f"{name} is not empty, so nothing was restored. Restore into a new data folder or an empty Redis "
                    "database, before any server starts on it."
                )
    fence = Check(RESTORING, mark := new_id())
    _still_ours(await store.commit(Check(RESTORING, earlier), Put(RESTORING, mark)))
    if earlier:
        async for keys in store.keys(""):
            _still_ours(await store.load(Portion(deleted=[key for key in keys if key != RESTORING]), fence))
    return fence


def _still_ours(written: bool) -> None:
    if not written:
        raise SetupError("Another restore has taken over this store, or the store has lost data. This one stopped.")


@asynccontextmanager
async def _opened(settings: Settings) -> AsyncIterator[Store]:
    store = open_store(settings)
    try:
        yield store
    except Unavailable as error:
        raise SetupError(f"{_name_of(settings)} cannot be used: {error.__cause__ or error}") from None
    finally:
        await store.close()


def _name_of(settings: Settings) -> str:
    return "The store at SUPERVISOR_REDIS_URL" if settings.redis_url else f"The store in {settings.data_dir}"


def _sealer(settings: Settings) -> Sealer | None:
    """None where there is no secret yet. None is made here, since the old one may still be on its way."""
    return Sealer(settings.secret()) if settings.jwt_secret or (settings.data_dir / SECRET_FILE).exists() else None
