"""What another helpdesk is told, where it asks for that."""

import pytest

from supervisor.errors import SetupError
from supervisor.journal.webhook import Webhook
from supervisor.settings import Settings
from tests.support.servers import MockService, eventually


def test_messages_and_a_tickets_changes_come_in_order_and_masked(open_desk):
    with MockService() as hook:
        desk = open_desk(webhook_url=hook.url, webhook_secret="w" * 32, webhook_events="messages, tickets")
        me = desk.shopper()
        me.say("I want to talk to a human about my card 4012 8888 8888 1881")
        ticket = f"/admin/tickets/{me.conversation}"
        for step, body in (
            ("claim", None),
            ("notes", {"text": "Secret"}),
            ("messages", {"text": "Hi"}),
            ("close", None),
        ):
            desk.admin.post(f"{ticket}/{step}", body).raise_for_status()
        eventually(lambda: "ticket.closed" in [each.json["type"] for each in hook.received])
    events = [each.json for each in hook.received]
    assert [(each["type"], each["data"].get("role") or each["data"].get("status")) for each in events] == [
        ("message.created", "user"),
        ("message.created", "assistant"),
        ("ticket.opened", None),
        ("ticket.updated", "open"),
        ("message.created", "staff"),
        ("ticket.updated", "joined"),
        ("message.created", "assistant"),
        ("ticket.closed", "closed"),
    ]
    assert {(each["data"]["conversation_id"], each["data"]["user"]) for each in events} == {(me.conversation, me.id)}
    assert (
        events[4]["data"]["text"] == "Hi"
        and "4012" not in str(events[0]["data"]["text"])
        and "Secret" not in str(events)
    )


def test_an_unknown_kind_of_event_is_named():
    with pytest.raises(SetupError, match="not message"):
        Webhook(Settings(webhook_events="message"), None)
