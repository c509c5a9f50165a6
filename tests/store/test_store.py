"""One suite for both stores."""

import asyncio
import json
import os
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from supervisor.errors import Conflict, NewerFormat, SetupError, Unavailable
from supervisor.journal.calls import CALLS, Call
from supervisor.settings import Settings
from supervisor.store import Add, Append, Check, Delete, Index, Notify, Put, Shorten, Unindex, open_store
from supervisor.store.ids import stamp
from supervisor.store.lease import Lease
from supervisor.store.records import Records, erasure_key
from supervisor.tasks import Tasks
from supervisor.values import digest, freeze, thaw

LONG, SHORT = 3600, 0.01


@pytest.fixture(params=["sqlite", "redis"])
def settings(request, tmp_path):
    url = request.getfixturevalue("redis_server").url if request.param == "redis" else None
    return Settings(data_dir=tmp_path, redis_url=url)


@pytest.fixture
async def store(settings):
    yield (opened := open_store(settings))
    await opened.close()


def call(**fields):
    return Call(user="u", agent="a", tool="t", arguments={}, **fields)


async def test_values_come_back_as_they_were_put(store):
    await store.commit(Put("a", "환불 \0 '\""), Put("empty", ""), Put("gone", "x"), Delete("gone"))
    assert await store.get_many(["a", "empty", "gone"]) == ["환불 \0 '\"", "", None]
    assert await store.get_many([]) == []


@pytest.mark.parametrize("no", [Check("a", None), Check("a", "2"), Check("b", ""), Add("n", 2, LONG, 1)])
async def test_a_commit_that_is_refused_changes_nothing(store, no):
    await store.commit(Put("a", "1"))
    assert not await store.commit(Delete("a"), Append("log", "x", LONG), Index("index", "x"), Add("m", 1, LONG), no)
    assert await store.get_many(["a", "m"]) == ["1", None]
    assert await store.log("log", 0, 9) == await store.members("index", limit=9) == []


async def test_checks_and_limits_hold_when_two_connections_race(store, settings):
    other = open_store(settings)
    claims = [each.commit(Check("k", None), Put("k", "mine")) for each in (store, other) * 20]
    assert sum(await asyncio.gather(*claims)) == 1
    assert sum(await asyncio.gather(*(each.commit(Add("n", 3, LONG, 30)) for each in (store, other) * 20))) == 10
    assert await other.get("n") == "30"
    await other.close()


async def test_what_has_expired_is_absent_and_starts_afresh(store):
    await store.commit(Put("a", "1", SHORT), Add("n", 5, SHORT), Append("log", "old", SHORT), Put("b", "1", SHORT))
    await store.commit(Put("b", "kept"))
    await asyncio.sleep(5 * SHORT)
    assert await store.commit(Check("a", None), Add("n", 1, LONG, 1), Append("log", "new", LONG))
    await store.sweep()
    assert (await store.get("b"), await store.log("log", 0, 9)) == ("kept", ["new"])


async def test_a_log_is_read_from_either_end(store):
    await store.commit(*(Append("log", letter, LONG) for letter in "abcd"))
    ranges = {
        (0, 2): "ab",
        (3, 9): "d",
        (4, 1): "",
        (-2, 1): "c",
        (-2, 9): "cd",
        (-9, 9): "abcd",
        (-5, 1): "",
        (0, 0): "",
    }
    assert {span: "".join(await store.log("log", *span)) for span in ranges} == ranges


async def test_an_index_is_read_downwards_and_drops_old_members(store):
    await store.commit(*(Index("index", letter) for letter in "bdcab"), Unindex("index", "c"))
    assert await store.members("index", limit=2) == ["d", "b"]
    assert await store.members("index", limit=2, below="b") == ["a"]
    await store.commit(Index("aging", stamp(1) + "old", SHORT))
    await asyncio.sleep(5 * SHORT)
    await store.commit(Index("aging", new := stamp(2**33) + "new", LONG))
    await store.sweep()
    assert await store.members("aging", limit=9) == [new]


async def test_an_index_is_read_either_way_between_two_bounds(store):
    await store.commit(*(Index("index", letter) for letter in "ebdca"))
    assert await store.members("index", limit=2, ascending=True) == ["a", "b"]
    assert await store.members("index", limit=9, above="a", below="e", ascending=True) == ["b", "c", "d"]
    assert await store.members("index", limit=9, above="a", below="e") == ["d", "c", "b"]


async def settled(*events):
    """Past the wake-up that a new listener may get for nothing."""
    await asyncio.sleep(0.2)
    for event in events:
        event.clear()


async def test_a_notification_reaches_each_listener_to_its_key_on_another_connection(store, settings):
    other = open_store(settings)
    with store.listening("a") as first, store.listening("a") as second, store.listening("b") as bystander:
        for _ in range(2):
            await settled(first, second, bystander)
            await other.commit(Notify("a"))
            await asyncio.wait_for(asyncio.gather(first.wait(), second.wait()), 10)
            assert not bystander.is_set()
    await other.close()


async def test_a_listener_learns_what_changed_and_of_a_flood_only_that_anything_may_have(store):
    with store.listening("a", "b") as listener:
        await settled(listener)
        listener.take()
        await store.commit(Notify("a", "one"), Notify("c", "other"), Notify("b", "two"))
        heard = set()
        while "two" not in heard:
            await asyncio.wait_for(listener.wait(), 10)
            heard |= listener.take()
        assert heard - {""} == {"one", "two"}
        for number in range(1000):
            listener.hear(str(number))
        heard = listener.take()
        assert len(heard) == listener.MOST_HEARD + 1 and "" in heard


async def test_a_notification_just_after_listening_began_is_not_missed(store):
    for key in "abc":
        with store.listening(key) as notified:
            await store.commit(Notify(key))
            await asyncio.wait_for(notified.wait(), 10)
        await asyncio.sleep(5 * SHORT)


async def test_a_commit_that_is_refused_notifies_no_one(store):
    with store.listening("a") as notified:
        await settled(notified)
        assert not await store.commit(Notify("a"), Check("a", "other"))
        await asyncio.sleep(0.2)
        assert not notified.is_set()


async def test_listeners_hear_again_once_redis_is_back(redis_server):
    store = open_store(Settings(redis_url=redis_server.url))
    with store.listening("a") as notified:
        await settled(notified)
        redis_server.kill()
        redis_server.start()
        await asyncio.wait_for(notified.wait(), 10)  # it may have missed one meanwhile
        notified.clear()
        redis_server.client.publish("supervisor:notifications", "supervisor:a")
        await asyncio.wait_for(notified.wait(), 10)
    await store.close()


async def test_a_redis_account_without_channels_still_commits_whole(redis_server, caplog):
    redis_server.client.execute_command("ACL", "SETUSER", "default", "resetchannels")
    store = open_store(Settings(redis_url=redis_server.url))
    with store.listening("a") as notified:
        await settled(notified)
        assert await store.commit(Put("a", "1"), Notify("a"), Put("b", "2"))
    assert (await store.get_many(["a", "b"]), caplog.text) == (["1", "2"], "")
    await store.close()


async def test_a_lapsed_lease_cannot_renew_write_or_free_its_successor(store):
    paused, successor = Lease(store, "job", SHORT), Lease(store, "job", LONG)
    await store.commit(*paused.taking())
    await asyncio.sleep(5 * SHORT)
    assert await store.commit(*successor.taking())
    assert not await paused.renew()
    assert not await store.commit(*paused.releasing(), Put("a", "late"))
    assert not await store.commit(*paused.taking())
    assert await successor.renew()


async def test_an_update_from_an_old_copy_is_refused(store):
    records = Records(store, LONG)
    await records.save(first := call())
    old = await records.get(Call, first.id)
    assert await records.update(first.changed(outcome="ok"))
    assert not await records.update(old.changed(outcome="error"))
    assert (await records.get(Call, first.id)).outcome == "ok"


@pytest.mark.parametrize(("ascending", "order"), [(False, "210"), (True, "012")])
async def test_records_come_in_pages_from_either_end(store, ascending, order):
    records = Records(store, LONG)
    await records.save(*(call(id=f"{number:032}".replace("0", "f", 1)) for number in range(3)))
    first, cursor = await records.page(Call, CALLS, limit=2, ascending=ascending)
    rest, end = await records.page(Call, CALLS, limit=2, cursor=cursor, ascending=ascending)
    assert ([record.id[-1] for record in first + rest], end) == (list(order), None)


async def test_a_record_of_a_newer_format_is_refused(store):
    await store.commit(Put("call:1", json.dumps({"format": 2, "unheard_of": True})))
    with pytest.raises(NewerFormat, match=r"format 2.*Upgrade"):
        await Records(store, LONG).get(Call, "1")


def test_a_file_that_is_newer_or_no_store_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as file:
        file.execute("PRAGMA user_version = 2")
    with pytest.raises(NewerFormat, match="later release"):
        open_store(Settings(data_dir=tmp_path))
    (tmp_path / "store.db").write_text("some notes\n" * 100)
    with pytest.raises(SetupError, match="cannot be opened"):
        open_store(Settings(data_dir=tmp_path))


async def test_deleted_text_leaves_the_files_at_the_next_sweep(tmp_path):
    store = open_store(Settings(data_dir=tmp_path))
    await store.commit(Append("log", "private words " * 900, LONG))
    await store.commit(Delete("log"))
    await store.sweep()
    assert not any(b"private words" in file.read_bytes() for file in tmp_path.iterdir())
    await store.close()


async def test_a_commit_returns_only_once_another_thread_has_synced_it(tmp_path, monkeypatch):
    store, synced, fsync = open_store(Settings(data_dir=tmp_path)), [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(threading.current_thread()) or fsync(file))
    await store.commit(Add("counter", 1, LONG), flush=False)
    assert synced == []
    await store.commit(Put("a", "1"))
    assert len(synced) == 1 and synced[0] is not threading.current_thread()
    await asyncio.gather(*(store.commit(Put(str(n), "1")) for n in range(50)))
    assert 1 < len(synced) <= 4
    await store.close()


async def test_the_write_ahead_log_does_not_grow_without_end(tmp_path):
    store = open_store(Settings(data_dir=tmp_path))
    for n in range(40):
        await store.commit(Put("a", str(n % 10) * 1_000_000))
    assert (tmp_path / "store.db-wal").stat().st_size < 20_000_000
    await store.close()


async def test_a_life_is_only_ever_shortened(store):
    await store.commit(Put("kind:a", "1", LONG), Put("kind:b", "1", SHORT), Put("kind:c", "1"), Put("other", "1"))
    assert {key async for keys in store.keys("kind:") for key in keys} - {"kind:b"} == {"kind:a", "kind:c"}
    await store.commit(Shorten("kind:a", SHORT), Shorten("kind:b", LONG), Shorten("kind:c", LONG))
    await asyncio.sleep(5 * SHORT)
    assert await store.get_many(["kind:a", "kind:b", "kind:c"]) == [None, None, "1"]


async def test_work_that_began_before_an_erasure_saves_nothing_after_it(store):
    records = await Records(store, LONG).for_work_of("u")
    await store.commit(Put(erasure_key("u"), "done"))
    with pytest.raises(Conflict):
        await records.save(call())
    assert await store.members(CALLS, limit=1) == []


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [("appendonly", "no", "appendonly yes"), ("maxmemory-policy", "volatile-lru", "noeviction")],
)
async def test_a_redis_that_forgets_is_refused_unless_it_is_disposable(redis_server, setting, value, cause):
    careful, careless = (open_store(Settings(redis_url=redis_server.url, redis_disposable=on)) for on in (False, True))
    redis_server.client.config_set("appendonly", "yes")
    await careful.check()
    redis_server.client.config_set(setting, value)
    with pytest.raises(SetupError, match=cause):
        await careful.check()
    await careless.check()
    await asyncio.gather(careful.close(), careless.close())


async def test_redis_down_or_full_is_unavailable_and_then_used_again(redis_server):
    store = open_store(Settings(redis_url=redis_server.url))
    await store.commit(Put("a", "1"))
    redis_server.client.config_set("maxmemory", 1)
    with pytest.raises(Unavailable):
        await store.commit(Delete("a"), Put("b", "1"))
    assert await store.get("a") == "1"
    redis_server.kill()
    with pytest.raises(Unavailable):
        await store.get("a")
    redis_server.start()
    assert await store.commit(Put("a", "2"))
    await store.close()


def test_frozen_values_keep_their_types_and_data_is_never_taken_for_a_tag():
    rows = [{"d": Decimal("1.10"), "on": date(2026, 1, 2), "at": datetime(2026, 1, 2, tzinfo=UTC), "x": {"$date": 0}}]
    assert thaw(freeze(rows)) == rows
    assert digest("\ud800") != digest("\ud801")


async def test_draining_waits_for_a_task_that_another_starts_meanwhile():
    tasks, children = Tasks(), []

    async def parent():
        children.append(tasks.start(asyncio.sleep(SHORT, "finished")))

    tasks.start(parent())
    await tasks.drain(60)
    assert children[0].result() == "finished"
