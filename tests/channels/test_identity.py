"""Who a contact is: by Chatwoot's proof, by a mailed code, or no one."""

import re
import time

import pytest

from supervisor.channels import doorway
from supervisor.channels.thread import Thread
from tests.channels.standin import Conversation
from tests.support.servers import eventually
from tests.support.stores import raw_store


def code_for(chat, mailbox, write=None):
    address = f"{chat.me.id}@example.com"
    before = len(mailbox.to(address))
    assert "six-digit code" in (write or chat.say)(f"It is {address.upper()}.")
    eventually(lambda: mailbox.to(address)[before:])
    return re.search(r"\d{6}", mailbox.to(address)[-1].get_content())[0]


def signed_in(woot, mailbox, channel="Whatsapp"):
    chat = woot.customer(channel, verified=False)
    assert "send me just the e-mail address" in chat.say(f"Where is {chat.me.bottle}?")
    code = code_for(chat, mailbox)
    assert chat.me.tracking in chat.answers_to(chat.written(f"{code[:3]} {code[3:]}"), count=2)[1]
    woot.settle()
    return chat, code


def test_an_identifier_with_no_proof_is_a_guest(woot):
    chat = woot.customer(verified=False)
    assert "sign in" in chat.say(f"Where is {chat.me.bottle}?")


def test_the_proof_does_not_cover_a_mail_from_someone_who_got_a_copy(woot):
    chat = woot.customer("Email")
    assert chat.me.lamp in chat.answers_to(chat.mailed("Show my orders", sender=chat.contact["email"]))[0]
    assert "sign in" in chat.answers_to(chat.mailed("Show my orders", sender="copied@example.com"))[0]


def test_the_proof_is_of_the_identifier_and_not_of_the_address(woot):
    chat, other = woot.customer(), woot.desk.shopper()
    chat.contact["email"] = f"{other.id}@example.com"
    assert other.tracking not in chat.say(f"Where is {other.bottle}?")


@pytest.mark.parametrize("identifier", ["staff:alice", "job:nightly", "guest:0", "a\nb"])
def test_a_reserved_identifier_is_a_guest(woot, identifier):
    assert "sign in" in Conversation(woot, identifier).say("Show my orders")


@pytest.mark.parametrize("change", ["another identifier", "no proof"])
def test_a_changed_identity_gets_neither_the_proposal_nor_another_users_orders(woot, change):
    chat, other = woot.customer(), woot.desk.shopper()
    chat.say(f"Refund $5 of {chat.me.lamp}")
    offer = chat.replies[-1]
    woot.settle()
    chat.contact, chat.verified = chat.contact | {"identifier": other.id}, change != "no proof"
    chat.say("yes")
    chat.press(offer, "Confirm")
    assert "sign in" in chat.say(f"Where is {other.bottle}?") and woot.desk.refunds(chat.me.lamp) == []


@pytest.mark.parametrize("has_written", [True, False])
def test_a_decision_is_not_told_to_whoever_has_the_conversation_since(woot, has_written):
    chat = woot.customer()
    chat.say(f"Refund {chat.me.espresso}")
    chat.say("yes")
    woot.settle()
    action = next(a for a in woot.desk.admin.get("/admin/actions").json()["items"] if a["user"] == chat.me.id)
    chat.contact = chat.contact | {"identifier": woot.desk.shopper().id}
    if has_written:
        chat.say("hello")
    woot.desk.admin.post(f"/admin/actions/{action['id']}/reject", {"reason": "A private matter."})
    woot.settle()
    assert "private matter" not in str(chat.messages) and "someone else" in woot.undelivered(chat.me.id)[0]["cause"]


def test_a_guest_whom_the_site_signs_in_keeps_the_conversation(woot):
    chat = woot.customer(verified=False)
    chat.say("hello")
    woot.settle()
    chat.contact, chat.verified = chat.contact | {"id": 10**6}, True
    assert chat.me.tracking in chat.say(f"Where is {chat.me.bottle}?")
    (chat.me.conversation,) = [each["id"] for each in chat.me.get("/conversations").json()["items"]]
    assert chat.me.transcript()[0]["text"] == "hello"


def test_a_guest_signs_in_by_code_and_the_code_is_never_stored(woot, mailbox, monkeypatch):
    sealer, sealed = woot.desk.services.gate.runners.sealer, []
    seal = sealer.seal
    monkeypatch.setattr(sealer, "seal", lambda text: sealed.append(text) or seal(text))
    chat, code = signed_in(woot, mailbox)
    kept = raw_store(woot.desk) + "".join(text for text in sealed if "Your code is" not in text)
    assert not re.search(rf"(?<![\w.]){code[:3]} ?{code[3:]}(?!\w)", kept)
    chat.say(f"Refund $5 of {chat.me.lamp}")
    chat.say("yes")
    assert woot.desk.refunds(chat.me.lamp) == [500]


def test_a_model_is_not_shown_the_code(open_helpdesk, model, mailbox):
    woot = open_helpdesk(smtp_url=mailbox.url, **model.settings)
    chat = woot.customer(verified=False)
    chat.say(f"Where is {chat.me.bottle}?")
    code = code_for(chat, mailbox)
    chat.answers_to(
        chat.written(f"{code} and also, I have been wondering about a quite different matter lately"), count=3
    )
    woot.settle()
    shown = "".join(request.body.decode() for request in model.received)
    assert "wondering" in shown and code not in shown


def test_a_code_has_five_tries_and_works_only_where_it_was_asked_for(woot, mailbox):
    chat, elsewhere = woot.customer(verified=False), Conversation(woot)
    chat.say("Show my orders")
    code = code_for(chat, mailbox)
    assert "six-digit code" in elsewhere.say("no-such-customer@example.com")
    assert "wrong" in elsewhere.say(code)
    for guess in range(1, 6):
        assert "wrong" in chat.say(f"{(int(code) + guess) % 10**6:06}")
    assert "wrong" in chat.say(code)


def test_a_sign_in_ends_with_the_day_and_a_decision_still_reaches_the_contact(woot, mailbox):
    chat, _ = signed_in(woot, mailbox)
    chat.say(f"Refund {chat.me.espresso}")
    chat.say("yes")
    woot.settle()
    records = woot.desk.services.records
    (chat.me.conversation,) = [each["id"] for each in chat.me.get("/conversations").json()["items"]]
    thread_id = re.search(
        r'"thread_id":"(\w+)"', woot.desk.run(records.store.get, f"conversation:{chat.me.conversation}")
    )
    thread = woot.desk.run(records.get, Thread, thread_id[1])
    assert 0 < thread.signed_in_until - time.time() <= doorway.SIGNED_IN_SECONDS
    woot.desk.run(records.save, thread.changed(signed_in_until=time.time()))
    assert "sign in" in chat.say("Show my orders")
    action = next(a for a in woot.desk.admin.get("/admin/actions").json()["items"] if a["user"] == chat.me.id)
    woot.desk.admin.post(f"/admin/actions/{action['id']}/reject", {"reason": "It was used."})
    eventually(lambda: "It was used." in chat.replies[-1]["content"])


def test_another_contact_or_another_mailbox_is_not_signed_in(woot, mailbox):
    chat, _ = signed_in(woot, mailbox)
    chat.contact = chat.contact | {"id": 10**6}
    assert "sign in" in chat.say("Show my orders")

    mail = woot.customer("Email", verified=False)
    mail.answers_to(mail.mailed(f"Where is {mail.me.bottle}?"))
    code = code_for(mail, mailbox, lambda text: mail.answers_to(mail.mailed(text))[0])
    assert mail.me.tracking in mail.answers_to(mail.mailed(f"{code}\n\nBest wishes,\nSam"), count=2)[1]
    assert "sign in" in mail.answers_to(mail.mailed("Show my orders", sender="copied@example.com"))[0]


def test_where_guests_are_off_an_unproved_contact_goes_to_a_person(woot, monkeypatch):
    config = woot.desk.services.workspace.config
    monkeypatch.setitem(config.__dict__, "guests", False)
    assert "A person will reply" in Conversation(woot).say("What is your return policy?")


def test_erasure_takes_the_thread_what_was_written_as_a_guest_and_what_is_undelivered(woot, mailbox):
    chat, _ = signed_in(woot, mailbox)
    chat.mishaps.append(422)
    woot.send(chat.written(f"Where is {chat.me.bottle}, please?"))
    woot.settle()
    erased = woot.desk.admin.request("DELETE", f"/admin/users/{chat.me.id}").json()["erased"]
    assert (erased["thread"], erased["delivery"]) == (1, 1)
    stored = raw_store(woot.desk).lower()
    traces = [f'"{chat.me.id}"', f"{chat.me.id}@", chat.me.bottle, chat.me.tracking, f'conversations/{chat.id}"']
    assert [trace for trace in traces if trace.lower() in stored] == []
    chat.staff_set("pending")
    assert "sign in" in chat.say("Show my orders")
