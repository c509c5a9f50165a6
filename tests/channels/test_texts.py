"""What is read of a mail, and how text is given to Chatwoot."""

import re

import pytest

from supervisor.channels import reception
from supervisor.channels.channel import Place
from supervisor.channels.chatwoot.bot import Chatwoot
from supervisor.channels.chatwoot.mails import Mail
from supervisor.channels.chatwoot.markdown import as_text, unescaped
from supervisor.channels.parcels import Addressee
from supervisor.errors import SetupError
from supervisor.settings import Settings
from tests.channels.standin import SECRET, Conversation, as_shown, words_of


@pytest.mark.parametrize(
    "text",
    [
        "{{contact.email}} and {% if x %} and {{{PRESERVE_9_NEWLINES}}}",
        "[pay here](https://example.com) ![x](https://example.com/x.png) <https://example.com>",
        "[@Ann](mention://user/1/Ann) (mention://team/2/all)",
        "*a* **b** _c_ __d__ ~~e~~ `f` ```g``` \\*h\\* a\\",
        "<b>x</b> <img src=x> <!-- y --> &amp; &#35;",
        "# Heading\n> quoted\nabove\n===\nabove\n---\n~~~\na | b\n--|--",
        "[ref]: https://example.com\n\n[ref]",
    ],
)
def test_text_stays_text(text):
    assert set(re.findall(r"<(\w+)", as_shown(as_text(text)))) == {"p"}
    assert words_of(as_text(text)).split() == text.split()
    assert unescaped(as_text(text)) == text


def test_ordinary_text_is_left_alone():
    text = (
        "Refund $5.00 (ORD-1001) [1]? R&D: 3 < 4\n1. Lamp #2\n- first_last@example.com https://example.com/a_b?c=1&d=2"
    )
    assert as_text(text) == text
    assert "<" not in as_text("<a href=x>", "Channel::Telegram")


def test_a_customers_words_stay_text_in_a_proposal_and_in_a_note(woot):
    chat, address = woot.customer(), "1 {{agent.email}} [Road](https://example.com), Bath"
    assert address in chat.say(f"Change the address of {chat.me.backpack} to {address}")
    chat.say("I want to talk to a human")
    woot.settle()
    assert address in chat.notes[0] and not any("<a" in as_shown(each["content"]) for each in chat.messages[1::2])


def test_a_long_reply_is_cut_between_lines_and_only_its_end_takes_an_answer():
    to = Addressee(Place(channel="c", key="k", longest=40), "u", "c")
    pieces = [each.data for each in to.saying("reply", f"{'a' * 25}\n{'b' * 25}\n{'c' * 50}", "turn", [])]
    assert [each["text"] for each in pieces] == ["a" * 25, "b" * 25, "c" * 40, "c" * 10]
    assert [each["turn_id"] for each in pieces] == [None, None, None, "turn"]


@pytest.mark.parametrize(
    ("fields", "whole", "new"),
    [
        ({"text_content": {"quoted": "no"}}, "no\n\n> yes", "no"),
        ({"text_content": {}, "html_content": {"quoted": "no"}}, "no yes", "no"),
        ({}, "no\r\n\r\n2026년 1월 1일, Shop님이 작성:\r\n\r\n> Refund it?\r\n>\r\n> yes", "no"),
        ({"text_content": {"quoted": "Shop wrote:\n> Go ahead?\n\nno"}}, "", "no"),
        ({"text_content": {"quoted": ""}, "subject": "yes"}, "> yes", ""),
        ({"subject": "Where is my order?"}, "", "Where is my order?"),
        ({"subject": "Re: Refund it", "in_reply_to": "a@b"}, "", ""),
    ],
)
def test_only_the_new_text_of_a_mail_is_read(fields, whole, new):
    assert Mail.model_validate(fields).new_text(whole) == new


def test_a_mail_is_answered_by_its_new_text_and_a_robot_not_at_all(woot):
    chat = Conversation(woot, channel="Email")
    robots = [{"auto_reply": True}, {"sender": "MAILER-DAEMON@example.com"}, {"content_type": "multipart/report; a=b"}]
    for robot in robots:
        assert woot.send(chat.mailed("I am away until Monday.", **robot) | {"attachments": [{}]}) == 204
    woot.settle()
    assert chat.replies == chat.notes == []
    assert "30 days" in chat.answers_to(chat.mailed("What is your return policy?", "I want to talk to a human"))[0]


def test_a_robot_that_does_not_say_so_is_answered_only_so_often(woot, monkeypatch):
    monkeypatch.setattr(reception, "DAILY_MAILS", 2)
    chat = Conversation(woot, channel="Email")
    for _ in range(5):
        woot.send(chat.mailed("Thanks!"))
        woot.settle()
    assert (len(chat.replies), chat.status) == (3, "open")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"chatwoot_token": None}, "Set all of"),
        ({"chatwoot_url": "chat.example.com"}, "where Chatwoot starts"),
        ({"chatwoot_url": "https://chat.example.com/app/accounts/1/dashboard"}, "where Chatwoot starts"),
        ({"chatwoot_token": "tö\nken"}, "access token"),
    ],
)
def test_a_wrong_setting_is_named(given, cause):
    whole = {"chatwoot_url": "https://app.example.com", "chatwoot_token": "token", "chatwoot_secret": SECRET}
    Chatwoot(Settings(**whole), None)
    with pytest.raises(SetupError, match=cause):
        Chatwoot(Settings(**whole | given), None)


def test_with_no_settings_the_route_says_so(shop):
    assert shop.http.post("/channels/chatwoot", json={}).json()["code"] == "chatwoot_off"
