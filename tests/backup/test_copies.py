"""From either kind of store to either, and every way in which a file or a store is refused."""

import asyncio
import gzip
import hashlib
import itertools
import time
from contextlib import aclosing

import pytest
import redis
from typer.testing import CliRunner

from supervisor.backup.copies import back_up, restore_from
from supervisor.cli import app
from supervisor.errors import NewerFormat, SetupError
from supervisor.settings import Settings
from supervisor.store import Add, Append, Delete, Index, Put, Unindex, open_store, redis_portions
from supervisor.store.ids import new_id
from supervisor.store.portions import RESTORED
from tests.support.servers import RedisServer

KINDS, HOUR = ["sqlite", "redis"], 3600
ODD = "환불 😀 \0 \x7f '\"\\ / \n\u2028"
LINES, MEMBERS = [f"{n} {ODD}" for n in range(2100)], [new_id() for _ in range(2600)]


def quiet(step, share):
    assert 0 <= share <= 1


@pytest.fixture(scope="module")
def redis_url(program, tmp_path_factory):
    program("redis-server")
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server.url.removesuffix("0")


@pytest.fixture
async def place(request, tmp_path):
    """place(kind) gives the settings of a new store, and the store."""
    stores = []

    def make(kind):
        url = request.getfixturevalue("redis_url") + str(len(stores)) if kind == "redis" else None
        if url:
            redis.Redis.from_url(url).flushdb()
        stores.append(open_store(settings := Settings(data_dir=tmp_path / str(len(stores)), redis_url=url)))
        return settings, stores[-1]

    yield make
    for store in stores:
        await store.close()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "saved"


@pytest.fixture
async def saved(place, file):
    settings, store = place("sqlite")
    await store.commit(Put("a", "1"), Append("log", "x", HOUR), Index("index", "m"))
    await back_up(settings, file, quiet)
    return file


async def keys_of(store):
    return {key async for keys in store.keys("") for key in keys}


async def seconds_left(store):
    left = {}
    async for portion, _ in store.portions():
        for key, *_, expiry in [*portion.values, *portion.logs, *portion.members]:
            left[key] = expiry and expiry - time.time()
    return left


@pytest.mark.parametrize(("one", "other"), list(itertools.product(KINDS, KINDS)))
async def test_everything_comes_back_with_the_time_that_it_had_left(place, file, one, other):
    (source, old), (target, new) = place(one), place(other)
    await old.commit(Put(f"kept {ODD}", ODD), Put("empty", "", HOUR), Add("count", 7, 2 * HOUR), Index("lasting", ODD))
    await old.commit(*(Append("log", line, 3 * HOUR) for line in LINES), *(Index("list", m, 4 * HOUR) for m in MEMBERS))
    await back_up(source, file, quiet)
    await restore_from(target, file, quiet)

    hours = {key: left and round(left / HOUR, 1) for key, left in (await seconds_left(new)).items()}
    assert hours == {f"kept {ODD}": None, "empty": 1, "count": 2, "log": 3, "list": 4, "lasting": None, RESTORED: None}
    await new.commit(Add("count", 1, HOUR), Append("log", "more", HOUR))
    assert await new.get_many([f"kept {ODD}", "empty", "count"]) == [ODD, "", "8"]
    assert await new.log("log", 0, 9999) == [*LINES, "more"]
    assert await new.members("list", limit=9999, ascending=True) == sorted(MEMBERS)
    assert await new.members("lasting", limit=9) == [ODD]
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("kind", KINDS)
async def test_what_expires_on_the_shelf_does_not_come_back(place, file, monkeypatch, kind):
    (source, old), (target, new) = place("sqlite"), place(kind)
    await old.commit(Put("a", "1", HOUR), Put("b", "1", 3 * HOUR), *(Append("log", line, HOUR) for line in LINES))
    await old.commit(Index("list", "early", HOUR), Index("list", "late", 3 * HOUR))
    await back_up(source, file, quiet)
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + 2 * HOUR)
    await restore_from(target, file, quiet)
    await new.sweep()
    assert await keys_of(new) == {"b", "list", RESTORED}
    assert await new.members("list", limit=9) == ["late"]


@pytest.mark.parametrize(("one", "other"), [("sqlite", "redis"), ("redis", "sqlite"), ("redis", "redis")])
async def test_a_store_that_is_written_all_the_while_is_copied_as_of_one_moment(place, file, monkeypatch, one, other):
    monkeypatch.setattr(redis_portions, "KEYS_AT_ONCE", 4)
    (source, old), (target, new) = place(one), place(other)
    await old.commit(*(each for n in range(300) for each in (Put(f"open:{n}", ""), Index("open", f"{n:03}"))))

    async def write():
        for n in range(300):
            moved = Delete(f"open:{n}"), Unindex("open", f"{n:03}"), Put(f"done:{n}", ""), Index("done", f"{n:03}")
            await old.commit(*moved, Add("count", 1, HOUR), Append("log", str(n), HOUR), flush=False)
            await asyncio.sleep(0)

    await old.commit(Add("count", 0, HOUR))
    await asyncio.gather(write(), back_up(source, file, quiet))
    await restore_from(target, file, quiet)

    count = int(await new.get("count"))
    assert count > 0
    assert await new.log("log", 0, 999) == [str(n) for n in range(count)]
    for name, numbers in (("done", range(count)), ("open", range(count, 300))):
        assert await new.members(name, limit=999, ascending=True) == [f"{n:03}" for n in numbers]
        assert {key for key in await keys_of(new) if key.startswith(f"{name}:")} == {f"{name}:{n}" for n in numbers}
    assert not any(key.startswith("backup:") for key in await keys_of(old) | await keys_of(new))


def with_right_digest(body):
    return b"supervisor-backup 1 %016d %s\n%s" % (102 + len(body), hashlib.sha256(body).hexdigest().encode(), body)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[:-1], "cut short"),
        (lambda whole: whole + b"\0", "damaged"),
        (lambda whole: whole.replace(b"\n", b"\r\n"), "damaged"),
        (lambda whole: b"", "not a file that"),
        (lambda whole: b"SQLite format 3\0" + whole, "not a file that"),
        (lambda whole: whole.replace(b"backup 1 ", b"backup 2 new "), "has format 2"),
        (lambda whole: with_right_digest(whole[102:] + gzip.compress(b'{"sets": []}\n')), "damaged"),
    ],
)
async def test_a_bad_file_is_refused_by_its_cause_before_anything_is_written(saved, tmp_path, spoil, cause):
    saved.write_bytes(spoil(saved.read_bytes()))
    with pytest.raises((SetupError, NewerFormat), match=cause):
        await restore_from(Settings(data_dir=tmp_path / "new"), saved, quiet)
    assert not (tmp_path / "new").exists()


async def test_no_byte_can_be_changed_and_no_end_cut_off_unnoticed(saved, tmp_path):
    whole, settings = saved.read_bytes(), Settings(data_dir=tmp_path / "new")
    for at in range(len(whole)):
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            saved.write_bytes(spoilt)
            with pytest.raises((SetupError, NewerFormat)):
                await restore_from(settings, saved, quiet)
    assert not settings.data_dir.exists()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("held", [Put("mine", "1"), Index("mine", "m")])
async def test_a_store_that_holds_anything_is_left_alone(place, saved, kind, held):
    settings, store = place(kind)
    await store.commit(held)
    with pytest.raises(SetupError, match="not empty"):
        await restore_from(settings, saved, quiet)
    assert await keys_of(store) == {"mine"}


def stopping_at(name):
    def report(step, share):
        if step == name:
            raise InterruptedError(4, "Interrupted")

    return report


@pytest.mark.parametrize("kind", KINDS)
async def test_half_a_restore_is_neither_served_nor_backed_up_and_can_be_done_again(place, saved, kind):
    settings, store = place(kind)
    with pytest.raises(InterruptedError):
        await restore_from(settings, saved, stopping_at("Restoring"))
    for use in (store.check(), back_up(settings, saved, quiet)):
        with pytest.raises(SetupError, match="has not finished"):
            await use
    await store.commit(Index("of-another-backup", "m"))
    await restore_from(settings, saved, quiet)
    await store.check()
    assert await keys_of(store) == {"a", "log", "index", RESTORED}


async def test_a_restore_stops_where_the_store_loses_what_it_wrote(place, saved):
    settings, store = place("redis")

    def report(step, share):
        if step == "Restoring":
            redis.Redis.from_url(settings.redis_url).flushdb()

    with pytest.raises(SetupError, match="lost data"):
        await restore_from(settings, saved, report)
    assert await keys_of(store) == set()


async def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(place, saved, tmp_path):
    good, (filled, store) = saved.read_bytes(), place("redis")
    await store.commit(Put("a", "2"))

    def losing(step, share):
        redis.Redis.from_url(filled.redis_url).delete(redis_portions.READER)

    for settings, report, cause in [
        (filled, stopping_at("Backing up"), "cannot be written"),
        (filled, losing, "lost data"),
        (place("redis")[0], quiet, "is empty"),
        (Settings(data_dir=tmp_path / "mistyped"), quiet, "no store in"),
    ]:
        with pytest.raises(SetupError, match=cause):
            await back_up(settings, saved, report)
        assert (list(saved.parent.iterdir()), saved.read_bytes()) == ([saved], good)


async def test_only_a_backup_is_replaced(place, saved):
    settings, store = place("sqlite")
    await store.commit(Put("b", "1"))
    await back_up(settings, saved, quiet)
    for path, cause in [
        (settings.data_dir / "store.db", "not a backup"),
        (saved.parent, "not a file"),
        (saved.parent / "no" / "such", "no folder"),
    ]:
        with pytest.raises(SetupError, match=cause):
            await back_up(settings, path, quiet)


async def test_a_full_redis_can_be_backed_up_by_one_at_a_time(place, file):
    settings, store = place("redis")
    await store.commit(Put("a", "1"))
    async with aclosing(store.portions()) as first:
        await anext(first)
        with pytest.raises(SetupError, match="Another backup"):
            await back_up(settings, file, quiet)
    (client := redis.Redis.from_url(settings.redis_url)).config_set("maxmemory", 1)
    try:
        assert await back_up(settings, file, quiet) == 1
    finally:
        client.config_set("maxmemory", 0)


def test_the_commands_show_progress_and_tell_of_another_secret(tmp_path, file):
    async def fill():
        await (store := open_store(settings)).commit(Put("a", "1"))
        await store.close()

    def run(command, folder, **environment):
        result = CliRunner().invoke(app, [command, str(file), "--data-dir", str(tmp_path / folder)], env=environment)
        assert (result.exit_code, "100%" in result.stderr) == (0, True), result.output
        return result.output

    secret = (settings := Settings(data_dir=tmp_path / "old")).secret()
    asyncio.run(fill())
    assert "Wrote 1 " in run("backup", "old")
    assert "another JWT secret" in run("restore", "new")
    assert "secret" not in run("restore", "same", SUPERVISOR_JWT_SECRET=secret)
    assert secret.encode() not in gzip.decompress(file.read_bytes().partition(b"\n")[2])
