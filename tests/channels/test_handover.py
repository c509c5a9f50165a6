"""The bot never speaks over a person, and nothing is dropped in silence."""

import threading

import pytest

from supervisor.journal import courier
from tests.support.servers import eventually


def waiting_for_staff(woot):
    chat = woot.customer()
    chat.say(f"Refund {chat.me.espresso}")
    assert "waits for our team" in chat.say("yes")
    woot.settle()
    pending = woot.desk.admin.get("/admin/actions?status=pending").json()["items"]
    return chat, next(f"/admin/actions/{each['id']}" for each in pending if each["user"] == chat.me.id)


def test_a_handoff_is_a_reply_a_note_and_then_the_status_and_can_be_given_back(woot):
    chat, _ = waiting_for_staff(woot)
    reply = chat.say("I want to talk to a human")
    woot.settle()
    assert "A person will reply" in reply and "keep helping" not in reply
    assert chat.status == "open" and chat.messages[-1]["private"]
    assert all(part in chat.notes[0] for part in (chat.me.id, "asked for a person", "Waits for approval", "$480.00"))
    tickets = woot.desk.admin.get("/admin/tickets?status=closed").json()["items"]
    assert chat.me.id in [ticket["user"] for ticket in tickets]
    chat.staff_set("pending")
    assert chat.me.tracking in chat.say(f"Where is {chat.me.bottle}?")
    chat.say("I want to talk to a human")
    eventually(lambda: (chat.status, len(chat.notes)) == ("open", 2))


@pytest.mark.parametrize(
    ("text", "fields", "cause"),
    [
        ("Refund this", {"attachments": [{"file_type": "image"}]}, "attachment"),
        (None, {}, "no text"),
        ("\u200b", {}, "no text"),
        ("word " * 2000, {}, "too long"),
        ("A poll", {"content_attributes": {"is_unsupported": True}}, "no text"),
        ("yes", {"content_type": "incoming_email"}, "came by mail"),
    ],
    ids=range(6),
)
def test_what_the_bot_cannot_read_goes_to_a_person_with_all_that_follows(woot, text, fields, cause):
    chat = woot.customer()
    events = chat.written(text, **fields), chat.written("hello")
    (reply,) = chat.answers_to(*events)
    woot.settle()
    assert "A person will reply" in reply and cause in chat.notes[0]
    assert (chat.status, len(chat.replies), [each["private"] for each in chat.messages[2:]]) == (
        "open",
        1,
        [False, True],
    )


@pytest.mark.parametrize("takeover", ["opens", "opens unheard", "opens where a bot may not read", "writes"])
def test_a_yes_that_waits_when_a_person_takes_over_runs_nothing(woot, takeover):
    chat = woot.customer()
    chat.bot_may_read = "may not read" not in takeover
    chat.say(f"Refund $5 of {chat.me.lamp}")
    woot.settle()
    yes = chat.written("yes")
    if takeover == "writes":
        chat.staff_write("Let me look at that.")
    elif takeover == "opens unheard":
        chat.status = "open"
    else:
        chat.staff_set("open")
    woot.send(yes)
    woot.settle()
    assert (woot.desk.refunds(chat.me.lamp), len(chat.replies), chat.status) == ([], 1, "open")


def test_a_private_note_or_a_campaign_takes_nothing_over(woot):
    chat = woot.customer()
    chat.staff_write("Keep an eye on this.", private=True)
    chat.staff_write("Spring sale!", additional_attributes={"campaign_id": 4})
    assert "Hello" in chat.say("hello")


def test_a_queued_reply_is_dropped_once_a_person_has_written(woot):
    chat = woot.customer()
    chat.mishaps.append(slow := threading.Event())
    woot.send(chat.written("hello"))
    woot.send(chat.written(f"Where is {chat.me.bottle}?"))
    (chat.me.conversation,) = [each["id"] for each in eventually(lambda: chat.me.get("/conversations").json()["items"])]
    eventually(lambda: not chat.mishaps and chat.me.tracking in str(chat.me.transcript()))
    chat.staff_write("Hello, how can I help?")
    slow.set()
    woot.settle()
    assert len(chat.replies) == 1


@pytest.mark.parametrize(("status", "is_public"), [("pending", True), ("resolved", True), ("open", False)])
def test_a_decision_reaches_the_contact_or_the_person_who_has_them(woot, status, is_public):
    chat, action = waiting_for_staff(woot)
    chat.staff_set(status)
    woot.desk.admin.post(f"{action}/reject", {"reason": "It was used."})
    woot.settle()
    assert "It was used." in chat.messages[-1]["content"]
    assert (chat.messages[-1]["private"], chat.status) == (not is_public, status)


def test_a_reply_is_tried_again_and_is_not_repeated_where_only_the_answer_was_lost(woot, monkeypatch):
    monkeypatch.setattr(courier, "LONGEST_WAIT_SECONDS", 0.01)
    chat = woot.customer()
    chat.mishaps += [502, 429, "lost"]
    chat.say(f"Refund $5 of {chat.me.lamp}")
    chat.say("yes")
    woot.settle()
    assert (woot.desk.refunds(chat.me.lamp), len(chat.replies)) == ([500], 2)


def test_a_refused_reply_is_listed_and_left_to_staff(woot):
    chat = woot.customer()
    chat.mishaps.append(422)
    woot.send(chat.written(f"Where is {chat.me.bottle}?"))
    woot.settle()
    (listed,) = woot.undelivered(chat.me.id)
    assert (listed["destination"], listed["cause"]) == ("chatwoot", "Chatwoot answered 422")
    assert chat.me.tracking in listed["text"] and chat.me.tracking in chat.notes[0] and chat.status == "open"


def test_a_decision_after_the_reply_window_reopens_the_conversation_and_can_be_sent_later(woot):
    chat, action = waiting_for_staff(woot)
    chat.can_reply = False
    chat.staff_set("resolved")
    woot.desk.admin.post(f"{action}/confirm")
    woot.settle()
    (listed,) = woot.undelivered(chat.me.id)
    assert chat.status == "open" and "did not reach the customer" in chat.notes[0] and len(chat.replies) == 2
    chat.can_reply = True
    chat.staff_set("pending")
    woot.desk.admin.post(f"/admin/undelivered/{listed['id']}/retry")
    eventually(lambda: "$480.00" in chat.replies[-1]["content"] and len(chat.replies) == 3)


def test_a_proposal_that_the_provider_lost_takes_no_yes(woot):
    chat = woot.customer()
    chat.say(f"Refund $5 of {chat.me.lamp}")
    woot.settle()
    lost = chat.replies[-1]
    lost["content_attributes"] |= {"external_error": "131047: Re-engagement message"}
    for _ in range(2):
        woot.send(chat.event(lost, "message_updated"))
    woot.settle()
    assert chat.status == "open" and [each["cause"][:6] for each in woot.undelivered(chat.me.id)] == ["131047"]
    chat.staff_set("pending")
    assert "Shall I go ahead" in chat.say("yes") and woot.desk.refunds(chat.me.lamp) == []


def test_in_draft_mode_staff_get_notes_and_nothing_is_proposed_or_confirmed(woot, monkeypatch):
    chat = woot.customer()
    chat.say(f"Refund $5 of {chat.me.lamp}")
    woot.settle()
    monkeypatch.setattr(woot.desk.services.chatwoot, "is_draft", True)
    woot.send(chat.pressed(chat.replies[-1], "Confirm"))
    for text in ("yes", f"Cancel {chat.me.backpack}", "yes", f"Where is {chat.me.bottle}?"):
        woot.settle()
        woot.send(chat.written(text))
    woot.settle()
    actions = [each for each in woot.desk.admin.get("/admin/actions").json()["items"] if each["user"] == chat.me.id]
    assert [(each["tool"], each["status"]) for each in actions] == [("issue_refund", "pending")]
    assert (chat.status, len(chat.replies), len(chat.notes)) == ("open", 1, 5)
    assert "I would ask the customer to confirm" in chat.notes[2] and chat.me.tracking in chat.notes[4]
