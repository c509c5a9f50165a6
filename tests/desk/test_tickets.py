import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from supervisor.conversations.transcript import Message, telling
from supervisor.desk.ticket import TICKETS, Ticket
from supervisor.store import Delete, Index, Put
from supervisor.store.backfills import fill_listings
from supervisor.store.ids import new_id, stamp
from supervisor.store.records import ERASING, erasure_key, now
from supervisor.workspace.hours import read_hours
from tests.support.scripted import Calls

A_PERSON = "Let me speak to a person"


class Staff:
    """A member of staff, at one customer's ticket."""

    def __init__(self, desk, customer, user, **claims):
        self.person, self.customer = desk.person(user, ["support"], **claims), customer

    def do(self, verb, key=None, **body):
        path = f"/admin/tickets/{self.customer.conversation}/{verb}"
        return self.person.post(path, body, {"Idempotency-Key": key} if key else None)

    def read(self):
        return self.person.get(f"/admin/tickets/{self.customer.conversation}").json()

    def ticket(self, *fields):
        ticket = self.read()["ticket"]
        return tuple(ticket[name] for name in fields)

    def queues(self):
        pages = {name: self.person.get(f"/admin/tickets?queue={name}") for name in ("mine", "unassigned", "waiting")}
        return {name for name, page in pages.items() if self.customer.conversation in page.text}


def team_at(desk, *messages):
    me = desk.shopper()
    for message in messages or [A_PERSON]:
        me.say(message.format(me=me))
    return me, Staff(desk, me, "ann", name="Ann Lee"), Staff(desk, me, "bob@example.com")


def refusal(response):
    return response.status_code, response.json()["code"]


def as_customer_sees(me):
    return me.get(f"/conversations/{me.conversation}").json()["ticket"]


def test_a_ticket_moves_through_the_queues(any_shop):
    me, ann, bob = team_at(any_shop)
    assert ann.queues() == {"unassigned", "waiting"}
    ann.do("claim")
    assert (ann.queues(), bob.queues()) == ({"mine", "waiting"}, {"waiting"})
    assert me.tracking in me.say(f"Track {me.bottle}")["reply"]
    assert ann.do("messages", text="Hello").json()["author"] == "Ann Lee"
    assert ann.queues() == {"mine"}
    me.say("Thanks, and another thing")
    assert ann.queues() == {"mine", "waiting"}
    ann.do("assign", to="bob@example.com")
    assert (ann.queues(), bob.queues()) == ({"waiting"}, {"mine", "waiting"})
    assert as_customer_sees(me)["assignee"] == "bob"
    bob.do("release")
    assert bob.queues() == {"unassigned", "waiting"}
    assert bob.ticket("status", "left_by") == ("open", "bob")
    bob.do("close")
    assert bob.queues() == set()
    assert refusal(ann.do("claim")) == (409, "closed")


def test_of_two_who_answer_at_once_one_does(any_shop):
    me, *staff = team_at(any_shop)
    seen = me.transcript()[-1]["id"]
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda each: each.do("messages", text="Hello", after=seen).status_code, staff)
        assert sorted(replies) == [200, 409]
    assert [message["role"] for message in me.transcript()].count("staff") == 1


def test_a_claimed_ticket_is_no_one_elses_until_they_take_it_over(shop):
    _, ann, bob = team_at(shop)
    assert [ann.do("claim").status_code for _ in range(2)] == [200, 200]
    tries = [bob.do("claim"), bob.do("release"), bob.do("close"), bob.do("messages", text="Hello")]
    assert set(map(refusal, tries)) == {(409, "assigned")}
    assert bob.do("assign", to="nobody").status_code == 422
    assert bob.do("assign", to="bob@example.com").json()["assignee"] == "bob@example.com"
    assert refusal(ann.do("messages", text="Hello")) == (409, "assigned")
    assert {"id": "ann", "name": "Ann Lee"} in bob.person.get("/admin/team").json()["items"]


def test_a_helpdesk_that_never_claims_may_answer_as_anyone(shop):
    _, ann, bob = team_at(shop)
    assert [each.do("messages", text="Hello").status_code for each in (ann, bob)] == [200, 200]
    assert ann.do("close").status_code == 200


def test_unread_is_cleared_only_up_to_what_was_seen(shop):
    me, ann, _ = team_at(shop)
    ann.do("messages", text="Hello")
    me.say("First")
    seen = me.transcript()[-1]["id"]
    me.say("Second")
    assert ann.ticket("unread") == ann.ticket("unread") == (2,)
    assert ann.do("read", after=seen).json()["unread"] == 1
    assert not as_customer_sees(me)["seen"]
    assert (
        refusal(ann.do("close", after=seen)) == refusal(ann.do("messages", text="Bye", after=seen)) == (409, "unseen")
    )
    assert ann.do("close", after="no-such-message").status_code == 422
    assert ann.do("read").json()["unread"] == 0
    assert as_customer_sees(me)["seen"] and "waiting" in ann.queues()


def test_a_write_that_is_sent_again_happens_once(shop):
    me, ann, _ = team_at(shop)
    seen = me.transcript()[-1]["id"]
    first = ann.do("messages", "k1", text="Hello", after=seen).json()
    me.say("Hello to you")
    assert ann.do("messages", "k1", text="Hello", after=seen).json() == first
    assert refusal(ann.do("messages", "k1", text="Other words")) == (422, "idempotency_key_reused")
    assert ann.do("notes", "k2", text="Patient").json() == ann.do("notes", "k2", text="Patient").json()
    ann.do("close", "k3")
    me.say(A_PERSON)
    assert ann.do("close", "k3").json()["status"] == "open"
    assert [message["role"] for message in me.transcript()].count("staff") == len(ann.read()["notes"]) == 1


def test_a_message_that_crosses_the_close_opens_the_ticket_again(shop, monkeypatch):
    me, ann, _ = team_at(shop)
    ann.do("messages", text="Anything else?")
    handoffs = type(shop.services.turns._crew.handoffs)
    after = handoffs._after

    async def closed_just_before_the_commit(self, turn, wisher, ticket):
        changes = await after(self, turn, wisher, ticket)
        caller = await shop.services.identities.caller(ann.person.token, "")
        await shop.services.tickets.close(ticket.id, caller, None, None)
        return changes

    monkeypatch.setattr(handoffs, "_after", closed_just_before_the_commit)
    assert me.say("Yes, the lamp flickers")["status"] == "handed_off"
    assert ann.ticket("status", "unread", "subject") == ("open", 1, "Yes, the lamp flickers")


@pytest.mark.parametrize("verb", ["claim", "messages"])
def test_a_ticket_that_staff_left_goes_back_though_no_one_writes(shop, monkeypatch, verb):
    _, ann, _ = team_at(shop)
    return_left = shop.services.turns._crew.handoffs.return_left
    ann.do(verb, **({"text": "Let me look"} if verb == "messages" else {}))
    shop.run(return_left)
    assert "mine" in ann.queues()
    monkeypatch.setattr("supervisor.desk.handoffs.now", lambda: now() + timedelta(minutes=31))
    shop.run(return_left)
    assert ann.queues() == {"unassigned", "waiting"}
    assert ann.ticket("status", "left_by") == ("open", "Ann Lee")


def test_a_note_reaches_no_customer_and_no_model_and_is_erased(open_desk, model):
    desk = open_desk(**model.settings)
    me, ann, bob = team_at(desk)
    ann.do("notes", "key", text="Zanzibar paid with 4242 4242 4242 4242")
    ((author, text),) = [(note["author"], note["text"]) for note in bob.read()["notes"]]
    assert author == "Ann Lee" and "Zanzibar" in text and "4242 4242" not in text
    me.say("Could you compare my last two purchases in a haiku?")
    assert model.requests and "Zanzibar" not in str(model.requests)
    assert "Zanzibar" not in me.get(f"/conversations/{me.conversation}").text
    assert me.get(f"/admin/tickets/{me.conversation}").status_code == 403
    desk.admin.request("DELETE", f"/admin/users/{me.id}").raise_for_status()

    async def stored():
        return [str(portion) async for portion, _ in desk.services.records.store.portions()]

    assert "Zanzibar" not in "".join(desk.run(stored))


def test_nothing_is_written_while_the_customer_is_being_erased(shop):
    me, ann, _ = team_at(shop)
    commit = shop.services.records.store.commit
    shop.run(commit, Put(erasure_key(me.id), ERASING))
    tries = [ann.do("messages", "k1", text="Hello"), ann.do("notes", "k2", text="Patient"), ann.do("close", "k3")]
    shop.run(commit, Delete(erasure_key(me.id)))
    assert set(map(refusal, tries)) == {(409, "erased")}


@pytest.mark.parametrize(
    ("messages", "subject", "reason"),
    [
        (["hello", A_PERSON], A_PERSON, "asked"),
        ([A_PERSON, "thanks", "My lamp flickers"], "My lamp flickers", "asked"),
        (["Track {me.bottle}", "thanks", "talk to a human"], "Track {me.bottle}", "asked"),
        (["Cancel my order", "{me.bottle}", "talk to a human"], "Cancel my order", "refused"),
        (["{me.bottle} 주문 취소해 주세요", "상담원 연결해 주세요"], "{me.bottle} 주문 취소해 주세요", "refused"),
        (
            ["tell me a joke about owls", "what is the capital of Peru", "ok"],
            "what is the capital of Peru",
            "no_answer",
        ),
    ],
)
def test_the_subject_holds_the_request_and_the_reason_says_how_it_went(shop, messages, subject, reason):
    me, ann, _ = team_at(shop, *messages)
    assert ann.ticket("subject", "reason") == (subject.format(me=me), reason)


def test_staff_see_what_the_bot_tried_and_the_open_actions(shop):
    me, ann, _ = team_at(shop, "Cancel {me.bottle}")
    action = me.queue(f"Refund {me.espresso}")
    me.say(A_PERSON)
    read = ann.read()
    calls = [(turn["tool_calls"][-1]["tool"], turn["tool_calls"][-1]["outcome"]) for turn in read["tried"]]
    assert calls == [("cancel_order", "refused"), ("issue_refund", "proposed")]
    assert [(each["id"], each["approver"]) for each in read["actions"]] == [(action["id"], "admin")]


def test_an_agent_that_hands_off_is_named_as_the_reason(open_desk, model):
    model.play(Calls(("handoff", {})))
    desk, wish = open_desk(**model.settings, direct=False), "I was charged in the wrong currency"
    me = desk.shopper()
    assert me.say(wish, agent="billing")["status"] == "handed_off"
    assert Staff(desk, me, "ann").ticket("subject", "reason") == (wish, "agent")


def test_each_handoff_keeps_its_own_first_answer(shop):
    me, ann, _ = team_at(shop)
    first = ann.do("messages", text="Hello").json()
    ann.do("messages", text="Goodbye")
    assert ann.ticket("first_answered_at") == (first["at"],)
    ann.do("close")
    me.say(A_PERSON)
    earlier, current = shop.run(shop.services.tickets.get, me.conversation).handoffs
    assert earlier.first_answered_at < earlier.closed_at < current.opened_at and not current.first_answered_at
    assert ann.queues() == {"unassigned", "waiting"}


def test_the_handoff_says_when_to_expect_an_answer(shop, monkeypatch):
    day = now() + timedelta(days=3)
    monkeypatch.setitem(shop.services.workspace.config.__dict__, "hours", read_hours(f"{day:%a} 9-17"))
    me = shop.shopper()
    reply, ticket = me.say(A_PERSON)["reply"], as_customer_sees(me)
    assert f"back on {day:%A}" in ticket["expect"] and reply.endswith(ticket["expect"])
    assert ticket["back_at"].startswith(f"{day:%Y-%m-%d}T09:00")


def test_a_ticket_of_format_1_is_in_the_queues_and_its_transcript_says_the_rest(shop):
    me, records, opened = shop.shopper(), shop.services.records, now() - timedelta(minutes=1)
    me.conversation = new_id()
    times = dict.fromkeys(("created_at", "opened_at", "updated_at"), opened.isoformat())
    old = {"format": 1, "id": me.conversation, "user": me.id, "subject": "help", "language": "en", **times}
    said = [Message(role=role, text="Hello") for role in ("user", "staff", "user", "user")]
    shop.run(
        records.store.commit,
        Put(f"{Ticket.kind}:{me.conversation}", json.dumps(old | {"status": "joined", "staff": "ann"})),
        Index(TICKETS, stamp(opened.timestamp()) + me.conversation),
        Delete("backfill:ticket:queues"),
        *(telling(records, me.conversation, message) for message in said),
    )
    shop.run(fill_listings, records)
    ann = Staff(shop, me, "ann")
    assert ann.queues() == {"mine", "waiting"}
    assert ann.ticket("unread", "first_answered_at") == (2, said[1].model_dump(mode="json")["at"])
    ann.do("messages", text="Sorry for the wait")
    assert ann.queues() == {"mine"}


def test_the_oldest_comes_first_page_by_page(shop):
    ours, listed, cursor = [team_at(shop)[0].conversation for _ in range(3)], [], ""
    while cursor is not None:
        page = shop.admin.get(f"/admin/tickets?queue=waiting&order=oldest&limit=2{cursor}").json()
        listed, cursor = listed + [each["id"] for each in page["items"]], page["next"] and f"&cursor={page['next']}"
    assert listed[-3:] == ours and page["counts"]["waiting"] >= len(listed)
