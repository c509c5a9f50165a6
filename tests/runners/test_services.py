"""What an HTTP tool sends, and services that throttle or hang."""

import asyncio
import socket
import threading
import time
from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest
from sqlalchemy import URL

from supervisor.caller import Caller
from supervisor.errors import NotReached, OutcomeUnknown, ToolFailed, Unavailable
from supervisor.runners import dispatch, http, lanes, python
from supervisor.runners.databases import Database
from supervisor.runners.protocol import Invocation
from supervisor.runners.statuses import error_of
from supervisor.workspace.tools import Tool


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


async def test_nested_values_are_sent_in_brackets(api, call):
    shape = {"meta": {"by": "{{ user_id }}", "tags": ["a&b"], "on": True}, "lines": [{"n": 1}, {"n": 2}], "id": [7, 8]}
    api.answer = lambda request: {"ok": True}
    await call(acts=True, form=shape, query=shape)
    expected = {"meta[by]": ["u1"], "meta[tags][0]": ["a&b"], "meta[on]": ["true"], "id": ["7", "8"]}
    expected |= {"lines[0][n]": ["1"], "lines[1][n]": ["2"]}
    assert parse_qs(api.received[0].body.decode()) == parse_qs(urlsplit(api.received[0].path).query) == expected


@pytest.mark.parametrize(
    ("status", "headers", "kind", "final"),
    [
        (500, {}, OutcomeUnknown, False),
        (500, {"Idempotent-Replayed": "true"}, OutcomeUnknown, True),
        (500, {"Stripe-Should-Retry": "false"}, OutcomeUnknown, True),
        (409, {"Stripe-Should-Retry": "true"}, OutcomeUnknown, False),
        (400, {"Stripe-Should-Retry": "true"}, NotReached, False),
        (402, {"Idempotent-Replayed": "true"}, ToolFailed, True),
        (429, {}, NotReached, False),
    ],
)
def test_an_error_says_whether_another_try_could_differ(status, headers, kind, final):
    error = error_of(httpx2.Response(status, headers=headers))
    assert (type(error), error.is_final, error.is_replay) == (kind, final, "Idempotent-Replayed" in headers)


@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ("120", 120),
        ("Tue, 01 Jan 2030 00:00:30 GMT", 30),
        ("Tuesday, 01-Jan-30 00:00:30 GMT", 30),
        ("Tue Jan  1 00:00:30 2030", 30),
        ("Mon, 01 Jan 2029 00:00:00 GMT", 0),
        ("9" * 400, 86_400),
        ("-1", None),
        ("soon", None),
    ],
)
def test_retry_after_is_seconds_or_a_date_on_the_far_sides_clock(given, seconds):
    headers = {"Retry-After": given, "Date": "Tue, 01 Jan 2030 00:00:00 GMT"}
    assert error_of(httpx2.Response(503, headers=headers)).retry_after == seconds


@pytest.mark.parametrize("status", [429, 503])
async def test_a_read_waits_as_it_is_asked(api, call, status):
    api.answer = lambda request: (status, {}, {"Retry-After": "0"}) if len(api.received) == 1 else [{"id": 1}]
    assert (await call()).rows == [{"id": 1}]


@pytest.mark.parametrize(("wait", "left", "acts"), [("60", 100, False), ("10", 5, False), ("0", 100, True)])
async def test_a_wait_past_the_tools_limit_or_the_turns_is_not_begun_and_an_action_never_waits(
    api, call, wait, left, acts
):
    api.answer = lambda request: (429, {}, {"Retry-After": wait})
    with pytest.raises(NotReached) as raised:
        await call(acts=acts, deadline=time.monotonic() + left)
    assert (raised.value.retry_after, len(api.received)) == (int(wait), 1)


async def test_a_call_that_stalls_in_the_tls_handshake_was_never_sent(call):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NotReached):
        await call(f"https://127.0.0.1:{silent.getsockname()[1]}/pay", acts=True, seconds=0.1)


async def test_a_tool_that_hangs_holds_up_only_its_own_callers(api, call, monkeypatch):
    monkeypatch.setattr(http, "CALLS_AT_ONCE", 2)
    api.answer = lambda request: {"ok": request.path == "/pay" or api.release.wait(30)}
    waiting = [asyncio.create_task(call("/stuck")) for _ in range(dispatch.ALWAYS_ALLOWED)]
    await until(lambda: len(api.received) == 2)
    assert (await call("/pay", acts=True)).rows == [{"ok": True}]
    with pytest.raises(Unavailable):
        await call("/stuck")
    with pytest.raises(NotReached):
        await call("/stuck", acts=True, seconds=0.05)
    assert len(api.received) == 3
    api.release.set()
    await asyncio.gather(*waiting)


async def test_a_call_that_left_and_ran_out_of_time_is_unknown(api, call, monkeypatch):
    limits, timeout = [], asyncio.timeout
    monkeypatch.setattr(asyncio, "timeout", lambda seconds: limits.append(timeout(seconds)) or limits[-1])
    api.answer = lambda request: api.release.wait(30)
    paying = asyncio.create_task(call("/pay", acts=True))
    await until(lambda: api.received)
    limits[1].reschedule(0)
    with pytest.raises(OutcomeUnknown):
        await paying


async def test_tools_that_wait_for_a_lock_leave_room_for_another_tool_and_the_ledger(tmp_path):
    (file := tmp_path / "db").touch()
    database, lock, started = (
        Database("main", *[URL.create("sqlite", database=str(file))] * 2, 30),
        threading.Event(),
        [],
    )

    def stuck(_):
        started.append(1)
        lock.wait(30)

    views = [database.for_tool(name) for name in "abc" for _ in range(20)]
    waiting = [asyncio.create_task(way(stuck)) for view in views for way in (view.read, view.transaction)]
    await until(lambda: len(started) == 2 * (lanes.FOR_ALL_TOOLS + 1))
    for free in (database, database.for_tool("other")):
        assert [await way(lambda _: "done") for way in (free.read, free.transaction)] == ["done"] * 2
    for task in waiting:
        task.cancel()
    await asyncio.wait(waiting)
    lock.set()
    await database.for_tool("a").read(lambda _: None)
    assert len(started) == 2 * (lanes.FOR_ALL_TOOLS + 1)  # what was called off while it waited never ran
    database.close()


async def test_a_function_that_never_got_a_thread_was_never_run(runners, monkeypatch):
    monkeypatch.setattr(python, "THREADS", 1)
    release, ran = threading.Event(), []

    def pay():
        ran.append(1)
        release.wait(30)

    def run(seconds):
        tool = Tool(name="pay", description="-", access="public", function=pay, timeout_seconds=seconds, action={})
        return runners.run(Invocation(tool, Caller("u1"), {}, {}, "a1"))

    runners._python["pay"] = python.PythonRunner(pay)
    first = asyncio.create_task(run(30))
    await until(lambda: ran)
    with pytest.raises(NotReached):
        await run(0.01)
    release.set()
    await first
    assert ran == [1]
