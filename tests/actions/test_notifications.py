"""A repeated confirmation waits for the outcome, which another replica may be working on."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from supervisor.actions import decisions
from tests.actions.tills import code_of
from tests.support.servers import eventually


@pytest.mark.parametrize("notification", ["comes", "is lost"])
def test_a_repeat_at_another_replica_gets_the_outcome(till, monkeypatch, notification):
    me, go, waiting = till.buyer(), threading.Event(), threading.Event()
    action = me.ask("unkeyed")
    till.payments.script[me.purchase].append(lambda pay: go.wait(60) and pay())
    # The wait outlasts the test's patience, so its end cannot be what brings the answer.
    monkeypatch.setattr(decisions.Decisions.confirm_as_customer, "__defaults__", (60,))
    if notification == "comes":
        monkeypatch.setattr(decisions, "LOOK_AGAIN_SECONDS", 60)
    with till.replica() as other, ThreadPoolExecutor() as pool:
        store = other.services.records.store
        listening = store.listening if notification == "comes" else lambda key: nullcontext(asyncio.Event())
        monkeypatch.setattr(store, "listening", lambda key: waiting.set() or listening(key))
        first = pool.submit(me.confirm, action)
        eventually(lambda: till.payments.calls(me.purchase))
        repeat = pool.submit(me.at(other).confirm, action)
        assert waiting.wait(30)
        other.run(asyncio.sleep, 0.2)  # until it has read the action as running
        go.set()
        assert code_of(repeat.result(20)) == code_of(first.result(20)) == (200, "succeeded")
    assert len(me.paid()) == 1


@pytest.mark.parametrize(("then", "answer"), [("recovery", (200, "succeeded")), ("loss", (503, "unavailable"))])
def test_a_repeat_hears_what_became_of_a_dead_workers_action(till, then, answer):
    me = till.buyer()
    action = me.ask("in_sql")
    go_back = till.snapshot()
    abandoned = till.stored(action).changed(status="running", decided_by=me.id, due=time.time() - 1)
    till.run(till.services.records.update, abandoned)
    with ThreadPoolExecutor() as pool:
        repeat = pool.submit(me.confirm, action)
        eventually(lambda: abandoned.key in till.services.records.store._listeners._by_key)
        till.recover() if then == "recovery" else go_back()
        assert code_of(repeat.result()) == answer
    assert (code_of(me.confirm(action)), len(me.paid())) == ((200, "succeeded"), 1)
