"""The list of one's own conversations, and what counts as unread."""

import json
from datetime import timedelta

from supervisor.actions.record import Action
from supervisor.conversations.conversation import CONVERSATIONS
from supervisor.conversations.transcript import transcript_key
from supervisor.store import Append, Delete, Index, Put
from supervisor.store.backfills import fill_listings
from supervisor.store.ids import new_id
from supervisor.store.records import now
from tests.conversations.test_released import STORED


def listed(me, query=""):
    return me.get(f"/conversations{query}").json()


def unread(me):
    return next(item["unread"] for item in listed(me)["items"] if item["id"] == me.conversation)


def answer(shop, me, text="Here I am"):
    assert shop.admin.post(f"/admin/tickets/{me.conversation}/messages", {"text": text}).is_success


def test_staffs_messages_are_unread_until_a_guest_reads_or_writes(any_shop):
    me, other = any_shop.guest(), any_shop.guest()
    me.say("I want to talk to a human")
    assert (unread(me), listed(other)) == (0, {"items": [], "next": None})
    for _ in range(12):
        answer(any_shop, me)
    me.get(f"/conversations/{me.conversation}?peek=true")
    me.get(f"/conversations/{me.conversation}?cursor=500")
    any_shop.admin.get(f"/admin/tickets/{me.conversation}")
    assert unread(me) == 12
    me.transcript()
    assert unread(me) == 0
    answer(any_shop, me)
    assert unread(me) == 1
    me.say("thanks")
    assert unread(me) == 0


def test_staffs_decision_is_unread_and_the_customers_own_is_not(shop):
    me = shop.shopper()
    me.confirm(me.propose(f"Cancel {me.backpack}"))
    counts = [unread(me)]
    me.propose(f"Refund {me.lamp}")
    me.say("yes")
    counts.append(unread(me))
    me.post(f"/actions/{me.queue(f'Refund {me.espresso}')['id']}/reject")
    counts.append(unread(me))
    action = me.queue(f"Refund {me.espresso}")
    counts.append(unread(me))
    shop.admin.post(f"/admin/actions/{action['id']}/confirm", {})
    assert [*counts, unread(me)] == [0, 0, 0, 0, 1]


def test_an_expiry_is_unread_only_where_the_customer_was_waiting_for_staff(shop):
    me, records, counts = shop.shopper(), shop.services.records, []
    for ask in (me.propose, me.queue):
        action = shop.run(records.get, Action, ask(f"Refund {me.espresso}")["id"])
        shop.run(records.update, action.changed(expires_at=now() - timedelta(seconds=1)))
        assert me.status_of({"id": action.id}) == "expired"
        counts.append(unread(me))
    assert counts == [0, 1]


def test_the_list_is_newest_first_and_paged(shop):
    me, ids = shop.person("lister"), []
    for text in ("I want to talk to a human", "hello " * 50, "thanks"):
        me.conversation = None
        ids.append(me.say(text)["conversation_id"])
    page = listed(me, "?limit=2")
    assert [item["id"] for item in page["items"] + listed(me, f"?cursor={page['next']}")["items"]] == ids[::-1]
    assert len(page["items"][1]["subject"]) == 140
    me.conversation = ids[0]
    answer(shop, me, "Line one\nline two")
    top = listed(me)["items"][0]
    assert (top["id"], top["subject"], top["preview"]) == (ids[0], "I want to talk to a human", "Line one line two")


def test_an_earlier_releases_conversation_is_listed_with_what_staff_added(shop):
    me, records, stored = shop.person("returner"), shop.services.records, STORED["a lookup"]
    me.conversation, own, staffs = new_id(), new_id(), new_id()
    messages = [
        {"role": "user", "turn_id": "t"},
        {"role": "assistant", "turn_id": "t"},
        *({"role": "assistant", "action_id": action} for action in (own, staffs, staffs)),
        {"role": "staff"},
    ]
    decided = {"status": "succeeded", "user": me.id}
    shop.run(
        records.save,
        Put(f"conversation:{me.conversation}", json.dumps(stored | {"id": me.conversation, "user": me.id})),
        Index(CONVERSATIONS, me.conversation),
        Put(f"action:{own}", json.dumps(decided | {"approver": "customer", "decided_by": me.id})),
        Put(f"action:{staffs}", json.dumps(decided | {"approver": "admin", "decided_by": "ann"})),
        *(Append(transcript_key(me.conversation), json.dumps({"format": 1, "text": "x"} | m), 60) for m in messages),
        Delete("backfill:conversation:by-user"),
    )
    shop.run(fill_listings, records)
    assert unread(me) == 2
    shop.run(records.save, Delete(f"action:{own}"), Delete(f"action:{staffs}"))
