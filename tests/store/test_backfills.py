"""Filling a new listing for old records, through crashes, other replicas and erasures."""

import asyncio

import pytest

from supervisor.actions.record import Action, actions_of
from supervisor.conversations.erasure import erasing, remove_all
from supervisor.errors import Unavailable
from supervisor.store import Put, Unindex, backfills, open_store
from supervisor.store.backfills import fill_listings
from supervisor.store.records import Records, now
from tests.store.test_store import LONG, settings, store  # noqa: F401

COUNT = 7


@pytest.fixture
def records(store, monkeypatch):  # noqa: F811
    monkeypatch.setattr(backfills, "BATCH", 2)
    return Records(store, LONG)


@pytest.fixture
async def old(records):
    """The ids, newest first, of actions that their user's listing lacks."""
    fields = {"user": "u", "language": "en", "tool": "t", "database": "d", "resource": "r", "summary": "s"}
    actions = [Action(**fields, expires_at=now()) for _ in range(COUNT)]
    await records.save(*actions, *(Unindex(actions_of("u"), action.id) for action in actions))
    return sorted((action.id for action in actions), reverse=True)


async def listed(records):
    return await records.store.members(actions_of("u"), limit=99)


def before_commit(records, number, mishap):
    """Gives the list of the commits that are tried."""
    commit, tried = records.store.commit, []

    async def watched(*operations, **keys):
        tried.append(operations)
        if len(tried) == number:
            await mishap()
        return await commit(*operations, **keys)

    records.store.commit = watched
    return tried


async def test_it_is_filled_once(records, old):
    await fill_listings(records)
    tried = before_commit(records, 0, None)
    await fill_listings(records)
    assert (await listed(records), tried) == (old, [])


async def test_a_start_fills_the_newest_and_leaves_the_rest(records, old):
    await fill_listings(records, seconds=0)
    assert await listed(records) == old[:2]
    await fill_listings(records, seconds=0)
    assert await listed(records) == old[:4]


@pytest.mark.parametrize("number", [1, 2, 4])
async def test_it_goes_on_after_a_crash(records, old, number):
    async def crash():
        raise Unavailable("gone")

    before_commit(records, number, crash)
    with pytest.raises(Unavailable):
        await fill_listings(records)
    await fill_listings(records)
    assert await listed(records) == old


async def test_replicas_fill_it_together(records, old, settings):  # noqa: F811
    others = [open_store(settings) for _ in range(2)]
    await asyncio.gather(fill_listings(records), *(fill_listings(Records(other, LONG)) for other in others))
    assert await listed(records) == old
    await asyncio.gather(*(other.close() for other in others))


@pytest.mark.parametrize("number", [1, 3])
async def test_a_user_who_is_erased_between_the_read_and_the_commit_is_not_listed(records, old, number):
    async def erase():
        async with erasing(records, "u"):
            await remove_all(records, "u")

    before_commit(records, number, erase)
    await fill_listings(records)
    assert await listed(records) == []


async def test_a_record_that_changes_meanwhile_is_listed_and_keeps_its_change(records, old):
    async def change():
        await records.update((await records.get(Action, old[0])).changed(attempts=1))

    before_commit(records, 1, change)
    await fill_listings(records)
    assert (await listed(records), (await records.get(Action, old[0])).attempts) == (old, 1)


async def test_a_record_of_a_later_release_does_not_stop_the_start(records, old):
    await records.save(Put(f"action:{old[-1]}", '{"format": 99}'))
    await fill_listings(records)
    assert await listed(records) == old[:-1]
