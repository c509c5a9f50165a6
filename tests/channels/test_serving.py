"""What comes in is served once and in order, and a yes counts only for what was delivered before it."""

import json
import threading
import time

import pytest

from supervisor.channels import arrivals
from supervisor.errors import Unavailable
from supervisor.journal import courier
from supervisor.store.records import Records
from tests.channels.standin import Conversation, signed
from tests.channels.test_identity import signed_in
from tests.support.servers import eventually


def proposed(woot, channel="WebWidget", amount=5):
    chat = woot.customer(channel)
    assert f"${amount}.00" in chat.say(f"Refund ${amount} of {chat.me.lamp}")
    woot.settle()
    return chat


def refunds(woot, chat):
    woot.settle()
    return woot.desk.refunds(chat.me.lamp)


def test_an_event_must_be_signed_with_the_secret_and_lately(woot):
    chat = woot.customer()
    body = json.dumps(event := chat.written("hello")).encode()
    refused = [woot.send(event, secret="another"), woot.send(event, age=400), woot.send(event, age=-400)]
    refused += [woot.post(body, {}), woot.post(body.replace(b"hello", b"hullo"), signed(body))]
    woot.settle()
    assert (refused, chat.replies) == ([401] * 5, [])


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"event": "message_created", "id": 1}', b"[" * 5000, b"\xff"])
def test_what_cannot_be_read_is_refused_so_that_chatwoot_gives_it_to_staff(woot, body):
    assert woot.post(body, signed(body)) == 422


def test_only_what_a_contact_writes_in_a_pending_conversation_is_answered(woot):
    chat = woot.customer()
    others = [chat.written("hello", private=True), chat.written("hello") | {"event": "message_updated"}]
    others += [{"event": "webwidget_triggered"}, chat.written("hello") | {"message_type": "template"}]
    for chat.status in ("open", "snoozed"):
        others.append(chat.written("hello"))
    assert {woot.send(event) for event in others} == {204}
    woot.settle()
    assert chat.replies == chat.notes == []


def test_a_yes_that_comes_many_times_at_once_pays_and_is_answered_once(woot):
    chat = proposed(woot)
    yes = chat.written("yes")
    senders = [threading.Thread(target=woot.send, args=[yes]) for _ in range(4)]
    for sender in senders:
        sender.start()
    for sender in senders:
        sender.join()
    woot.settle()
    assert woot.send(yes) == 204
    assert (refunds(woot, chat), len(chat.replies)) == ([500], 2)


def test_a_yes_that_overtakes_a_correction_confirms_nothing(woot, monkeypatch):
    chat = proposed(woot)
    monkeypatch.setattr(arrivals, "SETTLING_SECONDS", 1)
    correction, yes = chat.written("make it $3"), chat.written("yes")
    chat.answers_to(yes, correction)
    assert refunds(woot, chat) == [] and "$3.00" in chat.replies[-1]["content"]
    monkeypatch.setattr(arrivals, "SETTLING_SECONDS", 0)
    chat.say("yes")
    assert refunds(woot, chat) == [300]


def test_a_yes_that_was_written_before_the_proposal_was_delivered_is_asked_for_again(woot):
    chat = woot.customer()
    chat.mishaps.append(slow := threading.Event())
    woot.send(chat.written(f"Refund $5 of {chat.me.lamp}"))
    eventually(lambda: not chat.mishaps)
    early = chat.written("yes")
    slow.set()
    woot.settle()
    assert "Shall I go ahead" in chat.answers_to(early)[0] and refunds(woot, chat) == []
    chat.say("yes")
    assert refunds(woot, chat) == [500]


def test_a_yes_that_the_phone_dates_before_the_proposal_confirms_nothing(woot):
    chat = proposed(woot)
    chat.answers_to(chat.written("yes", content_attributes={"external_created_at": int(time.time()) - 60}))
    assert refunds(woot, chat) == []


@pytest.mark.parametrize("channel", ["WebWidget", "Telegram"])
def test_buttons_choose_and_confirm(woot, mailbox, channel):
    chat = signed_in(woot, mailbox, channel)[0]
    chat.say("I want a refund")
    chat.press(chat.replies[-1], chat.me.lamp)
    press = chat.pressed(chat.replies[-1], "Confirm")
    assert "$42.50" in chat.answers_to(press, press)[0]
    assert (refunds(woot, chat), len(chat.replies)) == ([4250], 7)


def test_decline_drops_the_proposal_and_confirm_then_does_nothing(woot):
    chat = proposed(woot)
    offer = chat.replies[-1]
    assert "dropped" in chat.press(offer, "Decline")
    assert "earlier message" in chat.press(offer, "Confirm") and refunds(woot, chat) == []


def test_an_old_button_confirms_neither_its_own_proposal_nor_the_new_one(woot):
    chat = proposed(woot)
    old = chat.replies[-1]
    chat.say("make it $30")
    woot.settle()
    new = chat.replies[-1]
    assert "earlier message" in chat.press(old, "Confirm") and refunds(woot, chat) == []
    chat.press(new, "Confirm")
    assert refunds(woot, chat) == [3000]


def test_a_button_from_another_conversation_does_nothing(woot):
    mine, theirs = proposed(woot), proposed(woot)
    mine.replies[-1]["content_attributes"] = theirs.replies[-1]["content_attributes"]
    mine.press(mine.replies[-1], "Confirm")
    assert refunds(woot, mine) == refunds(woot, theirs) == []


def test_a_press_on_a_proposal_that_was_decided_elsewhere_says_how_it_stands(woot):
    chat = proposed(woot)
    offer = chat.replies[-1]
    (action,) = [a for a in woot.desk.admin.get("/admin/actions").json()["items"] if a["user"] == chat.me.id]
    chat.me.post(f"/actions/{action['id']}/reject")
    woot.settle()
    assert "dropped" in chat.press(offer, "Confirm") and refunds(woot, chat) == []


def test_a_press_made_while_a_person_had_it_does_not_count_when_it_comes_again(woot):
    chat = proposed(woot)
    chat.staff_set("open")
    woot.send(chat.pressed(offer := chat.replies[-1], "Confirm"))
    chat.staff_set("pending")
    woot.send(chat.event(offer, "message_updated"))  # as when it is marked as read
    assert refunds(woot, chat) == []


def test_an_inbox_with_no_buttons_gets_numbers(woot):
    chat = woot.customer("Api")
    chat.say("I want a refund")
    (line,) = [line for line in chat.replies[-1]["content"].splitlines() if chat.me.lamp in line]
    chat.say(line.partition(".")[0])
    chat.say("yes")
    assert refunds(woot, chat) == [4250] and {each["content_type"] for each in chat.replies} == {"text"}


def test_a_store_that_is_down_gets_the_status_after_which_chatwoot_tries_again(woot, monkeypatch):
    async def down(*_):
        raise Unavailable("The store cannot be reached.")

    event = (chat := woot.customer()).written("hello")
    with monkeypatch.context() as patch:
        patch.setattr(Records, "save", down)
        assert woot.send(event) == 500
    assert "Hello" in chat.answers_to(event)[0]


@pytest.mark.parametrize(("by", "is_written"), [("typing", False), ("button", True)])
def test_a_failure_at_any_commit_of_a_yes_pays_once_and_answers(woot, monkeypatch, by, is_written):
    """The commit fails before it is written, or just after."""
    store = woot.desk.services.records.store
    commit, left = store.commit, []

    async def failing(*operations, **options):
        keys = [each.key for each in operations if type(each).__name__ in ("Put", "Delete")]
        if not (left and any(key.startswith(("delivery:", "replay:", "action:", "said:")) for key in keys)):
            return await commit(*operations, **options)
        if left.pop():
            if is_written:
                await commit(*operations, **options)
            raise Unavailable("The store went away.")
        return await commit(*operations, **options)

    monkeypatch.setattr(store, "commit", failing)
    monkeypatch.setattr(courier, "CLAIM_SECONDS", 2)
    monkeypatch.setattr(courier, "LONGEST_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(courier, "LOOK_AGAIN_SECONDS", 0.1)
    monkeypatch.setattr(woot.desk.services.settings, "lease_seconds", 2)
    for passing in range(30):
        chat = proposed(woot)
        event = chat.written("yes") if by == "typing" else chat.pressed(chat.replies[-1], "Confirm")
        left[:] = [True, *[False] * passing]
        eventually(lambda event=event: woot.send(event) == 204)
        eventually(lambda chat=chat: [each for each in chat.replies if "refunded" in each["content"].lower()])
        assert refunds(woot, chat) == [500]
        told = [each["content"] for each in chat.replies[1:] if "working on it" not in each["content"]]
        assert len(told) == 1, (passing, told)
        if left:
            break
    assert 5 < passing < 29


def test_a_message_that_cannot_be_served_goes_to_a_person(woot, monkeypatch):
    async def broken(*_, **__):
        raise RuntimeError

    monkeypatch.setattr(woot.desk.services.turns, "chat", broken)
    chat = woot.customer()
    assert "couldn't deal with that" in chat.say("Where is my order?")
    woot.settle()
    assert chat.status == "open" and "serving the request failed" in chat.notes[0]


def test_one_sender_is_limited_and_others_are_not(woot, monkeypatch):
    monkeypatch.setattr(woot.desk.services.settings, "rate_limit", 1)
    chat, other = woot.customer(), Conversation(woot)
    assert 429 in [woot.send(chat.written("hello")) for _ in range(3)]
    assert "Hello" in other.say("hello")
