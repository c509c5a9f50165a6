"""The console's tickets, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.using import MARKUP, assert_accessible, assert_fits_a_phone, hang, press, say, settle, types_in_vain

A_PERSON = "I want to talk to a person"


def row_of(page, customer):
    return page.get_by_role("link").filter(has=page.get_by_text(customer.id, exact=True))


def write(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("textbox").press("Enter")


def answers_to(customer):
    return [message["text"] for message in customer.transcript() if message["role"] == "staff"]


@pytest.fixture
def ticket(console, me):
    me.say(A_PERSON)
    page = console("Tickets", role="support")
    with page.expect_response("**/read"):
        row_of(page, me).click()
    page.get_by_role("textbox").click()
    return page


def test_a_handoff_is_answered_and_markup_stays_text_both_ways(chat, console, me):
    say(chat, MARKUP)
    say(chat, A_PERSON)
    staff = console("Tickets", role="support")
    row_of(staff, me).click()
    expect(staff.get_by_role("log")).to_contain_text(MARKUP)
    write(staff, f"Hello {MARKUP}")
    expect(chat.locator(".message.staff")).to_contain_text(f"Hello {MARKUP}")
    assert chat.get_by_role("log").locator("img, b").count() == staff.locator("main :is(img, b)").count() == 0
    press(staff, "Close ticket")
    expect(staff.locator(".pane-top")).to_contain_text("Closed")


def test_two_members_of_staff_share_a_ticket(two_staff, me):
    me.queue(f"Refund {me.espresso}")
    me.say(A_PERSON)
    ann, bob = two_staff("Tickets")
    for page in (ann, bob):
        row_of(page, me).click()
    expect(bob.locator(".briefing")).to_contain_text("Waits for approval")
    press(ann, "Claim")
    expect(bob.locator(".pane-top")).to_contain_text("staff-1 has it")
    write(bob, "Bob here")
    expect(bob.locator(".composer")).to_contain_text("Someone else has this ticket")

    press(ann, "Private note")
    write(ann, "Over to you")
    expect(bob.get_by_role("log")).to_contain_text("Private note by staff-1")
    assert_accessible(ann)
    press(ann, "Assign")
    ann.get_by_label("Colleague").select_option("staff-2")
    ann.get_by_role("dialog").get_by_role("button", name="Assign").click()
    expect(bob.locator(".pane-top")).to_contain_text("You have it")
    press(bob, "Send")
    expect(ann.locator(".message.staff .speaker")).to_have_text("staff-2")
    assert answers_to(me) == ["Bob here"]

    bob.get_by_role("link", name="Mine").click()
    me.say("Thank you, Bob")
    expect(ann.get_by_role("log")).to_contain_text("Thank you, Bob")
    expect(row_of(bob, me)).to_contain_text("1 new")
    assert_fits_a_phone(ann)
    press(ann, "Take over")
    press(ann, "Release")
    expect(row_of(bob, me)).to_have_count(0)
    expect(ann.get_by_role("textbox")).to_be_in_viewport()
    ann.get_by_role("link", name="Back").click()
    expect(row_of(ann, me)).to_contain_text("Unassigned, left by staff-1")
    assert_fits_a_phone(ann)


def test_the_newest_message_is_in_sight_and_one_that_is_not_stops_the_close(ticket, me):
    write(ticket, "Line\n" * 60 + "The end")
    expect(ticket.locator(".message.staff")).to_be_visible()
    ticket.reload()
    expect(ticket.locator(".message.staff time")).to_be_in_viewport()
    ticket.get_by_role("log").evaluate("log => log.scrollTo(0, 0)")
    me.say("One more thing")
    expect(ticket.get_by_role("button", name="Show new messages")).to_be_visible()
    with ticket.expect_response("**/read"):
        press(ticket, "Close ticket")
    expect(ticket.locator(".pane")).to_contain_text("The customer has just written")
    expect(ticket.get_by_role("log").get_by_text("One more thing")).to_be_in_viewport()
    press(ticket, "Close ticket")
    expect(ticket.locator(".pane-top")).to_contain_text("Closed")


def test_an_answer_whose_reply_was_lost_is_sent_once_after_a_new_sign_in_and_a_reload(ticket, me, sign_in_again):
    ticket.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    write(ticket, "Hello")
    expect(ticket.locator(".composer")).to_contain_text("cannot be reached")
    sign_in_again(ticket, role="support")
    ticket.reload()
    expect(ticket.get_by_role("textbox")).to_have_value("Hello")
    press(ticket, "Send")
    expect(ticket.get_by_role("textbox")).to_have_value("")
    assert answers_to(me) == ["Hello"]


def test_the_same_words_written_anew_are_sent_though_the_first_reply_was_lost(ticket, me):
    ticket.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    write(ticket, "Are you there?")
    expect(ticket.locator(".composer")).to_contain_text("cannot be reached")
    ticket.get_by_role("textbox").clear()
    write(ticket, "Are you there?")
    expect(ticket.get_by_role("textbox")).to_have_value("")
    assert answers_to(me) == ["Are you there?"] * 2


def test_what_is_typed_outlives_a_send_a_reload_and_a_colleagues_close(ticket, me, colleague):
    held = hang(ticket, "**/messages")
    ticket.keyboard.type("Hello\n\nOne more")
    settle(ticket)
    (route,) = held
    route.continue_()
    expect(ticket.get_by_role("textbox")).to_have_value("One more")
    ticket.reload()
    ticket.get_by_role("textbox").press("End")
    colleague.post(f"/admin/tickets/{me.conversation}/close")
    expect(ticket.locator(".pane-top")).to_contain_text("Closed")
    ticket.keyboard.type(" thing")
    expect(ticket.get_by_role("textbox")).to_have_value("One more thing")


def test_typing_after_a_failed_close_does_not_close(ticket):
    ticket.route("**/close", lambda route: route.abort(), times=1)
    press(ticket, "Close ticket")
    expect(ticket.locator(".pane")).to_contain_text("cannot be reached")
    types_in_vain(ticket)
