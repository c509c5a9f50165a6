"""In the console, typing never becomes a decision, and what was typed is not lost."""

import pytest
from playwright.sync_api import expect

from tests.support.desk import Person, Shopper, token_for
from tests.web.test_browser import card_for, press

# Each line reaches a decision if letters are shortcuts and Space or Enter presses what has the focus.
PROSE = "ja \njust a photo, please.\n\nkr no\n 2 jars are broken!\n"


def queued(customer):
    """A large refund that waits for staff."""
    return customer.queue(f"Refund {customer.espresso}")


def writes_of(page):
    """A growing list of the page's requests that change something."""
    sent = []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    return sent


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def settle(page):
    """Waits until every request that a key started has been seen."""
    page.evaluate("fetch('/console').then(() => {})")


@pytest.fixture
def colleague(site):
    return Person(site, "quick", ["admin"])


@pytest.fixture
def action(site, me, colleague):
    """The first of the only two requests in the queue."""
    for old in colleague.get("/admin/actions?status=pending").json()["items"]:
        colleague.post(f"/admin/actions/{old['id']}/reject")
    first = queued(me)
    queued(Shopper(site))
    return first


@pytest.fixture
def staff(console, action):
    page = console("Approvals", role="approver")
    expect(page.get_by_role("article")).to_have_count(2)
    return page


@pytest.fixture
def card(staff):
    return staff.get_by_role("article").first


@pytest.fixture
def box(staff, card):
    """The first request's reason, half written."""
    press(card, "Reject")
    staff.keyboard.type("Send ")
    return card.get_by_role("textbox")


def types_in_vain(page, text=PROSE):
    sent = writes_of(page)
    page.keyboard.type(text)
    settle(page)
    assert sent == []


@pytest.mark.parametrize(("verb", "outcome"), [("confirm", "Done"), ("reject", "Declined")])
def test_a_reason_outlives_a_colleagues_decision(staff, card, box, action, colleague, verb, outcome):
    colleague.post(f"/admin/actions/{action['id']}/{verb}")
    expect(card.get_by_role("status")).to_contain_text(f"{outcome}by quick")
    types_in_vain(staff)
    expect(box).to_be_focused()
    expect(box).to_have_value("Send " + PROSE.replace("\n", ""))
    expect(card.get_by_role("alert")).to_contain_text("was not sent")
    expect(card.get_by_role("button")).to_have_count(0)
    sent = writes_of(staff)
    keys(staff, "Control+Enter")
    settle(staff)
    assert sent == []


def test_a_reason_outlives_expiry(staff, card, box, action, colleague):
    expired = colleague.get(f"/admin/actions/{action['id']}").json() | {"status": "expired"}
    staff.route(f"**/admin/actions/{action['id']}", lambda route: route.fulfill(json=expired))
    colleague.post(f"/admin/actions/{action['id']}/reject")
    expect(card.get_by_role("status")).to_contain_text("Expired")
    types_in_vain(staff)
    expect(box).to_be_focused()


def test_erasure_takes_the_request_and_leaves_the_reason(staff, card, box, me, colleague):
    colleague.request("DELETE", f"/admin/users/{me.id}")
    expect(staff.get_by_role("main")).not_to_contain_text(me.espresso)
    types_in_vain(staff)
    expect(box).to_be_focused()
    expect(card.get_by_role("status")).to_contain_text("erased")
    assert me.espresso not in staff.content()


def test_a_korean_syllable_is_not_interrupted(staff, card, box, action, colleague):
    ime = staff.context.new_cdp_session(staff)
    ime.send("Input.imeSetComposition", {"text": "사", "selectionStart": 1, "selectionEnd": 1})
    box.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, "isComposing": True})
    colleague.post(f"/admin/actions/{action['id']}/reject")
    expect(card.get_by_role("status")).to_contain_text("by quick")
    ime.send("Input.insertText", {"text": "산"})
    expect(box).to_have_value("Send 산")


@pytest.mark.parametrize("line", PROSE.replace("\n\n", "\n").splitlines(keepends=True))
def test_prose_with_no_box_decides_nothing(staff, line):
    types_in_vain(staff, line + PROSE)


@pytest.mark.parametrize("ending", [["Control+Enter"], ["Tab", "Enter"]])
def test_prose_with_no_box_is_noticed_and_cannot_be_sent(staff, ending):
    sent = writes_of(staff)
    staff.keyboard.type("just a")
    expect(staff.locator(".banner")).to_contain_text("not in a text box")
    keys(staff, *ending)
    settle(staff)
    assert sent == []
    keys(staff, "Escape", "j")
    expect(staff.get_by_role("article").last).to_be_focused()
    expect(staff.locator(".banner")).to_be_hidden()


def test_typing_on_after_ones_own_rejection_decides_nothing_more(staff, card, box):
    sent = writes_of(staff)
    keys(staff, "Control+Enter", "Control+Enter", "Enter")
    expect(card.get_by_role("status")).to_contain_text("Declinedby staff-1")
    expect(box).to_have_count(0)
    types_in_vain(staff)
    assert len(sent) == 1


def test_escape_closes_the_box_and_keeps_the_reason(staff, card, box):
    keys(staff, "Escape")
    types_in_vain(staff, "a \n")
    keys(staff, "r")
    expect(box).to_have_value("Send ")


def test_a_failed_rejection_leaves_the_focus_in_the_box(staff, card, box):
    staff.route("**/reject", lambda route: route.abort())
    keys(staff, "Control+Enter")
    expect(card.get_by_role("alert")).to_contain_text("cannot be reached")
    types_in_vain(staff)
    expect(box).to_be_focused()


def test_a_reason_outlives_a_new_sign_in_and_a_change_of_language(staff, card, box):
    staff.goto(f"/console#token={token_for('staff-1', ['admin'])}")
    expect(staff.get_by_role("link", name="Tickets")).to_be_visible()
    press(staff, "한국어")
    press(card, "거절")
    expect(box).to_have_value("Send ")


def test_a_reason_is_not_shown_to_the_next_person(staff, card, box):
    staff.goto(f"/console#token={token_for('staff-2', ['approver'])}")
    expect(box).to_have_count(0)
    press(card, "Reject")
    expect(box).to_have_value("")


@pytest.mark.parametrize("way", [["Tab", "Enter"], ["Tab", "Space"], ["a", "Enter", "Meta+Enter"]])
def test_the_keyboard_alone_approves(staff, card, way):
    keys(staff, "j", *way)
    expect(card.get_by_role("status")).to_contain_text("Doneby staff-1")


def test_the_keyboard_alone_rejects(staff, card, me):
    keys(staff, "j", "Tab", "Tab", "Enter")
    staff.keyboard.type("Send a photo")
    keys(staff, "Tab", "Enter")
    expect(card.get_by_role("status")).to_contain_text("Declined")
    assert "Send a photo" in me.transcript()[-1]["text"]


def test_a_held_key_presses_nothing(staff, card):
    sent = writes_of(staff)
    keys(staff, "j")
    staff.keyboard.down("Enter")
    keys(staff, "Tab")
    staff.keyboard.down("Enter")
    staff.keyboard.down("Control")
    staff.keyboard.down("Enter")
    settle(staff)
    assert sent == []


def test_a_button_reached_by_tab_is_not_pressed_by_prose(staff, box):
    keys(staff, "Tab")
    types_in_vain(staff, "a photo\n")


@pytest.mark.parametrize("mine", [False, True])
def test_a_resolution_is_kept_unless_it_was_sent(console, me, colleague, mine):
    me.confirm(action := me.propose(f"Email me the invoice for {me.lamp}"))
    staff = console("Approvals")
    staff.get_by_role("link", name="To resolve").click()
    card = card_for(staff, me.lamp)
    (box := card.get_by_role("textbox", name="Reason")).click()
    types_in_vain(staff)
    if mine:
        keys(staff, "Tab", "Enter")
    else:
        colleague.post(f"/admin/actions/{action['id']}/resolve", {"status": "succeeded"})
    expect(card.get_by_role("status")).to_contain_text("Done")
    types_in_vain(staff)
    expect(box.and_(staff.locator(":focus"))).to_have_count(0 if mine else 1)


def test_typing_after_a_label_gives_no_other(console, me):
    turn = me.say(f"Where is {me.bottle}?")
    me.post(f"/turns/{turn['turn_id']}/feedback", {"thumb": "down"}).raise_for_status()
    staff = console("Review")
    press(card := card_for(staff, me.bottle), "get_order")
    expect(card).to_contain_text("Labelled")
    types_in_vain(staff)


def test_typing_after_a_click_flips_no_switch(console):
    staff = console("Workspace")
    switch = staff.get_by_role("switch", name="Pause get_charges")
    for on in ("true", "false"):
        switch.click()
        expect(switch).to_have_attribute("aria-checked", on)
        types_in_vain(staff)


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
