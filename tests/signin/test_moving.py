"""What a guest had becomes the user's."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from supervisor.actions.record import Action
from supervisor.conversations import moving
from supervisor.conversations.owned import owned
from supervisor.errors import Unavailable
from supervisor.mail.addresses import address_of
from supervisor.store.records import now
from supervisor.turns.exchange import Exchange
from tests.support.servers import eventually


def kinds_of(desk, user):
    return {kind for _, kind, _ in desk.run(owned, desk.services.records, user)}


def test_every_record_moves_and_is_erased_with_the_user(desk, guest, customer, raw_store):
    guest.post("/chat", asked := {"message": "What is your return policy? quokka"}, key := {"Idempotency-Key": "k"})
    guest.say("I want to talk to a human")
    assert guest.post("/guests/address", {"email": "quokka@example.com"}).status_code == 204
    assert not desk.run(address_of, desk.services.records, guest.id).proved
    had = kinds_of(desk, guest.id)
    user = guest.signed_in(customer.email)

    assert {"conversation", "turn", "call", "ticket", "address"} <= had - {"replay"} <= kinds_of(desk, customer.id)
    assert not kinds_of(desk, guest.id)
    assert desk.run(address_of, desk.services.records, customer.id).email == customer.email
    assert desk.admin.get(f"/admin/tickets/{guest.conversation}").json()["ticket"]["user"] == customer.id
    theirs = {each["id"] for each in user.get("/conversations").json()["items"]}
    assert len(theirs) == 2 and guest.get("/conversations").json()["items"] == []
    assert guest.post("/chat", {"message": "hi", "conversation_id": guest.conversation}).status_code == 404
    assert desk.admin.request("DELETE", f"/admin/users/{customer.id}").is_success
    assert b"quokka" not in raw_store()
    assert guest.post("/chat", asked, key).json()["conversation_id"] not in theirs


def test_an_action_moves_and_still_runs_as_it_was_proposed(desk, guest, customer):
    records, fields = desk.services.records, {"tool": "t", "database": "main", "resource": "r", "summary": "s"}
    action = Action(user=guest.id, guest=True, language="en", expires_at=now(), status="rejected", **fields)
    desk.run(records.save, action)
    user = guest.signed_in(customer.email)
    assert [each.get(f"/actions/{action.id}").status_code for each in (user, guest)] == [200, 404]
    assert desk.run(records.get, Action, action.id).caller == action.caller


def test_a_move_that_was_cut_off_is_finished(desk, guest, customer, monkeypatch):
    guest.say("I want to talk to a human")
    real, turns = moving._moving, iter([True])

    async def only_once(*arguments):
        if not next(turns, False):
            raise Unavailable("The store is gone.")
        return await real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(moving, "_moving", only_once)
        user = guest.signed_in(customer.email)
        assert kinds_of(desk, guest.id)
        assert guest.post("/chat", {"message": "hello"}).json()["code"] == "signed_in"
    eventually(lambda: "move" not in kinds_of(desk, customer.id))
    assert len(user.transcript()) == 2 and not kinds_of(desk, guest.id)


def test_a_running_turn_cannot_take_the_conversation_back(desk, guest, customer, monkeypatch):
    guest.say("hello")
    respond, began, may_end = Exchange.respond, threading.Event(), threading.Event()

    async def slowly(turn):
        reply = await respond(turn)
        began.set()
        await asyncio.to_thread(may_end.wait, 30)
        return reply

    monkeypatch.setattr(Exchange, "respond", slowly)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(guest.post, "/chat", {"message": "thanks", "conversation_id": guest.conversation})
        assert began.wait(30)
        user = guest.signed_in(customer.email)
        may_end.set()
    assert running.result().json()["code"] == "signed_in" and not kinds_of(desk, guest.id)
    assert user.say("thanks")["status"] == "answered" and len(user.transcript()) == 4


def test_a_guest_who_signed_in_elsewhere_is_moved_with_both_tokens(desk, guest, new_guest, customer):
    guest.say("hello")
    assert new_guest().post("/guests/move", {"token": guest.token}).status_code == 403
    assert customer.post("/guests/move", {"token": desk.shopper().token}).status_code == 403
    for caller in (customer, desk.shopper()):
        assert caller.post("/guests/move", {"token": guest.token}).status_code == 204
    assert customer.get(f"/conversations/{guest.conversation}").status_code == 200


def test_only_a_guests_own_token_is_renewed(guest, customer):
    for caller in (guest, customer):
        caller.token = caller.post("/guests").json()["token"]
    assert guest.get("/me").json()["user"] == guest.id
    assert customer.get("/me").json()["user"].startswith("guest:")
