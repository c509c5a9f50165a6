"""Order, retries, replicas and crashes, with destinations that only take notes."""

import asyncio
import json
import time
from collections import defaultdict

import pytest

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.erasure import remove_all
from supervisor.conversations.transcript import Message, telling
from supervisor.errors import NotReached, ToolFailed
from supervisor.journal import courier
from supervisor.journal.delivery import UNDELIVERED, WEBHOOK, Delivery, due_for
from supervisor.journal.destination import Destination
from supervisor.journal.outbox import Outbox
from supervisor.settings import DAY, Settings
from supervisor.store import Check, Index, Put, open_store
from supervisor.store.ids import new_id, stamp
from supervisor.store.records import Records, now


class Notebook(Destination):
    name, at_once, is_off = WEBHOOK, 4, False

    def __init__(self):
        self.tried, self.taken, self.script = [], [], defaultdict(list)

    async def deliveries_of(self, conversation, message):
        return [news(message.text, conversation.id, destination=self.name)]

    async def send(self, delivery):
        self.tried.append(delivery.type)
        if steps := self.script[delivery.type]:
            if isinstance(step := steps.pop(0), Exception):
                raise step
            await step.wait()
        self.taken.append(delivery.type)
        return []


def news(name, conversation=None, **fields):
    given = {"destination": WEBHOOK, "user": "u", "type": name, "data": {"n": 1}, "conversation_id": conversation}
    return Delivery(**given | fields)


@pytest.fixture(params=["sqlite", "redis"])
async def records(request, tmp_path):
    url = request.getfixturevalue("redis_server").url if request.param == "redis" else None
    yield Records(store := open_store(Settings(data_dir=tmp_path, redis_url=url)), 90 * DAY)
    await store.close()


def outbox_on(records, *destinations):
    records.sequels = [(outbox := Outbox(records, destinations)).sequel]
    return outbox


@pytest.fixture
def clock(monkeypatch):
    real, ahead = time.time, [0]
    monkeypatch.setattr(time, "time", lambda: real() + sum(ahead))
    return ahead.append


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


async def test_a_delivery_is_written_with_its_message_or_not_at_all(records):
    outbox = outbox_on(records, far := Notebook())
    await records.save(conversation := Conversation(user="u"))
    for text, condition in (("refused", Check("a", "other")), ("saved", Check("a", None))):
        await records.save(condition, telling(records, conversation.id, Message(role="staff", text=text)))
    await outbox.send_due()
    assert far.taken == ["saved"]


async def test_a_failure_holds_up_its_own_conversation_alone_and_waits_grow(records, clock):
    outbox = outbox_on(records, far := Notebook())
    far.script["a1"] = [NotReached("down"), RuntimeError(), NotReached("down")]
    await records.save(first := news("a1", "a"), news("a2", "a"), news("b1", "b"))
    clock(-5)  # as on a replica whose clock is behind
    await records.save(news("a3", "a"))
    clock(5)
    waits = []
    for _ in range(3):
        await outbox.send_due()
        waits.append(wait := (await records.get(Delivery, first.id)).due - time.time())
        assert far.taken == ["b1"]
        clock(wait + 0.001)
    await outbox.send_due()
    assert far.taken == ["b1", "a1", "a2", "a3"]
    assert waits == pytest.approx([1, 2, 4], abs=0.9)
    assert [key async for keys in records.store.keys("") for key in keys] == []


async def test_two_replicas_send_each_once_and_in_order(records):
    far = Notebook()
    outboxes = [outbox_on(records, far) for _ in range(2)]
    async with outboxes[0].started(), outboxes[1].started():
        for number in range(8):
            await records.save(*(news(f"{line}{number}", line) for line in "abc"))
        await until(lambda: len(far.taken) == 24)
    assert sorted(far.taken, key=lambda name: name[0]) == [f"{line}{number}" for line in "abc" for number in range(8)]


async def test_a_destination_that_hangs_delays_no_other_and_keeps_its_claim(records, monkeypatch):
    monkeypatch.setattr(courier, "CLAIM_SECONDS", 0.03)
    slow, quick = Notebook(), Notebook()
    quick.name, slow.script["hangs"] = "quick", [go := asyncio.Event()] * 4
    monkeypatch.setattr(courier, "LOOK_AGAIN_SECONDS", 60)
    async with outbox_on(records, slow, quick).started():
        await records.save(*(hanging := [news("hangs") for _ in range(4)]), news("behind"))
        await until(lambda: len(slow.tried) == 4)
        claim = await records.get(Delivery, hanging[0].id)
        await records.save(news("other", destination="quick"))
        await until(lambda: quick.taken)
        async with asyncio.timeout(20):
            while (await records.get(Delivery, claim.id)).due == claim.due:
                await asyncio.sleep(0.005)
        assert slow.taken == []
        go.set()
        await until(lambda: "behind" in slow.taken)


async def test_what_a_dead_replica_had_claimed_is_sent_once_the_claim_lapses(records, clock):
    outbox = outbox_on(records, far := Notebook())
    far.script["a1"] = [asyncio.Event()]
    await records.save(news("a1", "a"), news("a2", "a"))
    dying = courier.Courier(records, far)
    sending = asyncio.create_task(dying.send_due())
    await until(lambda: far.tried)
    await dying.tasks.drain(0)
    await sending
    await outbox.send_due()
    assert far.taken == []
    clock(courier.CLAIM_SECONDS)
    await outbox.send_due()
    assert far.taken == ["a1", "a2"]


async def test_what_is_given_up_is_kept_frees_its_line_and_is_erased_with_its_user(records, clock):
    outbox = outbox_on(records, far := Notebook())
    far.script |= {"refused": [ToolFailed("never")], "late": [NotReached("down")] * 2}
    await records.save(refused := news("refused", "a", sealed="secret"), news("late", "a"), news("last", "a"))
    await outbox.send_due()
    clock(3 * DAY)
    await outbox.send_due()
    kept, _ = await records.page(Delivery, UNDELIVERED, limit=9)
    assert [(each.type, each.cause, each.sealed) for each in kept] == [("late", "down", ""), ("refused", "never", "")]
    await outbox.send_again(refused.id)
    await outbox.send_due()
    assert far.taken == ["last", "refused"]
    await records.save(news("waiting", "a"))
    assert await remove_all(records, "u") == {"delivery": 2}
    assert [key async for keys in records.store.keys("") for key in keys] == []


async def test_an_earlier_releases_delivery_is_sent(records):
    old = {"format": 1, "id": new_id(), "user": "u", "created_at": now().isoformat(), "type": "ticket.opened"}
    old |= {"data": {}, "due": time.time(), "attempts": 3}
    await records.save(Put(f"delivery:{old['id']}", json.dumps(old)), Index("outbox", stamp(old["due"]) + old["id"]))
    await outbox_on(records, far := Notebook()).send_due()
    assert (far.taken, await records.store.members(due_for(WEBHOOK), limit=1)) == (["ticket.opened"], [])
