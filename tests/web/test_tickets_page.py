"""The console's tickets, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.using import MARKUP, press, say, settle, types_in_vain


def test_a_handoff_is_answered_and_markup_stays_text_both_ways(chat, console, me):
    say(chat, MARKUP)
    say(chat, "I want to talk to a person")
    staff = console("Tickets", role="support")
    staff.get_by_role("link").filter(has=staff.get_by_text(me.id, exact=True)).click()
    expect(staff.get_by_role("log")).to_contain_text(MARKUP)
    staff.get_by_role("textbox").fill(f"Hello {MARKUP}")
    press(staff, "Send")
    expect(chat.locator(".message.staff")).to_contain_text(f"Hello {MARKUP}")
    assert [page.get_by_role("log").locator("img, b").count() for page in (chat, staff)] == [0, 0]
    press(staff, "Close ticket")
    expect(staff.locator(".pane-top")).to_contain_text("Closed")


@pytest.fixture
def ticket(console, me):
    me.say("I want to talk to a person")
    page = console("Tickets", role="support")
    page.get_by_role("link").filter(has=page.get_by_text(me.id, exact=True)).click()
    page.get_by_role("textbox").click()
    return page


def test_the_reply_box_stays_when_a_colleague_closes_the_ticket(ticket, me, colleague):
    colleague.post(f"/admin/tickets/{me.conversation}/close")
    expect(ticket.locator(".pane-top")).to_contain_text("Closed")
    ticket.keyboard.type("Hello")
    expect(ticket.get_by_role("textbox")).to_have_value("Hello")


def test_what_is_typed_while_a_reply_is_sent_is_kept(ticket):
    held = []
    ticket.route("**/messages", lambda route: held.append(route))
    ticket.keyboard.type("Hello\n\nOne more")
    settle(ticket)
    (route,) = held
    route.continue_()
    expect(ticket.get_by_role("log")).to_contain_text("Hello")
    expect(ticket.get_by_role("textbox")).to_have_value("One more")
    ticket.reload()
    expect(ticket.get_by_role("textbox")).to_have_value("One more")


def test_typing_after_a_failed_close_does_not_close(ticket):
    ticket.route("**/close", lambda route: route.abort(), times=1)
    press(ticket, "Close ticket")
    expect(ticket.locator(".banner")).to_contain_text("cannot be reached")
    types_in_vain(ticket)
