"""The console's approvals, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.desk import Person, Shopper, token_for
from tests.web.using import (
    MARKUP,
    PROSE,
    assert_accessible,
    assert_fits_a_phone,
    card_for,
    keys,
    press,
    say,
    settle,
    types_in_vain,
    writes_of,
)


def test_a_large_refund_is_approved_by_keyboard_and_arrives_in_the_chat(chat, console, me):
    staff = console("Approvals")
    say(chat, f"Please refund {me.espresso}, it leaks")
    press(chat, "Confirm")
    expect(chat.locator(".action")).to_contain_text("Waiting for staff approval")
    card = card_for(staff, me.espresso)
    expect(card).to_contain_text("it leaks")
    for _ in range(staff.get_by_role("article").count()):
        staff.keyboard.press("j")
    staff.keyboard.press("a")
    staff.keyboard.press("Control+Enter")
    expect(card.get_by_role("status")).to_contain_text("by staff-1")
    expect(chat.locator(".bubble").last).to_contain_text("I've refunded $480.00")
    expect(chat.locator(".action")).to_contain_text("Done")
    staff.get_by_role("link", name="History").click()
    expect(staff.get_by_role("row").filter(has_text=me.espresso)).to_contain_text("staff-1")


@pytest.mark.parametrize(("first", "outcome"), [("confirm", "DoneApproved"), ("reject", "DeclinedRejected")])
def test_the_slower_of_two_admins_is_told_who_decided(console, site, me, first, outcome):
    action = me.queue(f"Refund {me.espresso}")

    def let_the_other_go_first(route):
        Person(site, "quick", ["approver"]).post(f"/admin/actions/{action['id']}/{first}")
        route.continue_()

    staff = console("Approvals")
    staff.route("**/confirm?*", let_the_other_go_first)
    press(card := card_for(staff, me.espresso), "Approve")
    expect(card.get_by_role("status")).to_contain_text(f"{outcome} by quick")
    expect(card.get_by_role("alert")).to_contain_text("Already decided")


def test_a_rejection_takes_a_reason_that_the_customer_reads(console, me):
    me.queue(f"Refund {me.espresso}")
    press(card := card_for(console("Approvals", role="approver"), me.espresso), "Reject")
    card.get_by_role("textbox").fill("Send a photo first")
    card.get_by_role("textbox").press("Control+Enter")
    expect(card.get_by_role("status")).to_contain_text("Declined")
    assert "Send a photo first" in me.transcript()[-1]["text"]


def ask_again(site, me, reason):
    earlier = me.queue(f"Refund {me.espresso}")
    Person(site, "strict", ["approver"]).post(f"/admin/actions/{earlier['id']}/reject", {"reason": reason})
    me.conversation = None
    me.queue(f"Refund {me.espresso}")
    return earlier


@pytest.mark.parametrize(
    ("locale", "warning", "reason"),
    [("en-US", "Asked again", "The reason then: "), ("ko-KR", "다시 들어온 요청", "당시 거절 사유: ")],
)
def test_a_repeat_shows_why_staff_rejected_it_before(visit, site, me, locale, warning, reason):
    ask_again(site, me, f"No photo {MARKUP}")
    (other := Shopper(site)).queue(f"Refund {other.espresso}")
    staff = visit(f"/console#token={token_for('staff-1', ['approver'])}", locale=locale)
    notice = card_for(staff, me.espresso).locator(".repeat")
    for words in (warning, "strict", f"{reason}No photo {MARKUP}"):
        expect(notice).to_contain_text(words)
    expect(card_for(staff, other.espresso)).not_to_contain_text(warning)
    Person(site, "staff-1", ["admin"]).request("DELETE", f"/admin/users/{me.id}")
    expect(staff.get_by_text(me.espresso)).to_have_count(0)


def rewrite(page, pattern, change):
    """The page gets the server's list of actions, with `change(action)` laid over each."""

    def answer(route):
        listing = route.fetch().json()
        route.fulfill(json=listing | {"items": [action | change(action) for action in listing["items"]]})

    page.route(pattern, answer)


def test_a_repeat_is_marked_though_the_earlier_request_is_gone(console, site, me):
    ask_again(site, me, "No photo")
    rewrite(staff := console("Approvals"), "**/admin/actions?*", lambda _: {"rejected_before": None})
    staff.reload()
    expect(card_for(staff, me.espresso).locator(".repeat")).to_have_text("Asked again after staff rejected it")


def open_tab(page, name):
    page.get_by_role("navigation", name="Approvals").get_by_role("link", name=name).click()


def test_two_approvers_follow_each_other_and_the_history_tells_them_apart(two_staff, me):
    me.confirm(me.propose(f"Email me the invoice for {me.lamp}"))
    first, second = two_staff("Approvals")
    me.queue(f"Refund {me.espresso}")
    for words in ("Order total$480.00", "Refunded so far$0.00", "Staff approve anything over $100.00", me.lamp):
        expect(card_for(second, me.espresso)).to_contain_text(words)
    expect(card_for(second, me.espresso)).not_to_contain_text("_minor")
    assert_accessible(second)
    press(card_for(first, me.espresso), "Approve")
    expect(card_for(second, me.espresso).get_by_role("status")).to_contain_text("DoneApproved by staff-1")
    expect(second.get_by_role("button", name="Approve")).to_have_count(
        first.get_by_role("button", name="Approve").count()
    )

    open_tab(first, "History")
    first.get_by_label("Customer id").fill(me.id)
    press(first, "Search")
    expect(first.get_by_role("row")).to_have_count(3)
    open_tab(second, "To resolve")
    sent = writes_of(second)
    press(card := card_for(second, me.lamp), "It did not happen")
    expect(second.get_by_role("dialog")).to_contain_text("it would then happen twice")
    assert_accessible(second)
    press(second, "Cancel")
    assert sent == []
    press(card, "It happened")
    press(second, "Yes, it happened")
    cells = first.get_by_role("row").filter(has_text=me.lamp).get_by_role("cell")
    expect(cells).to_contain_text([me.lamp, me.id, "Done", me.id, "staff-2"])
    first.get_by_label("Decided by").fill("staff-1")
    press(first, "Search")
    expect(first.get_by_role("row").filter(has_text=me.id)).to_contain_text([me.espresso])
    expect(cells).to_have_count(0)
    assert_accessible(first)
    first.reload()
    first.get_by_role("link", name=me.espresso).click()
    expect(first.get_by_role("article").get_by_role("status")).to_contain_text("Approved by staff-1")
    for page in (first, second):
        assert_fits_a_phone(page)


def test_the_form_asks_for_what_then_needs_and_keeps_it(console, me, sign_in_again):
    me.confirm(me.propose(f"Email me the invoice for {me.lamp}"))
    recording = {"by": "then", "checked": True, "fields": [{"name": "id", "caption": "Refund id", "value": None}]}
    rewrite(staff := console("Approvals"), "**/admin/actions?*", lambda _: {"recording": recording})
    open_tab(staff, "To resolve")
    press(card := card_for(staff, me.lamp), "It happened")
    expect(box := card.get_by_label("Refund id")).to_be_focused()
    expect(staff.get_by_role("dialog")).to_have_count(0)
    box.fill("re_7")
    sign_in_again(staff)
    press(card, "It happened")
    expect(staff.get_by_role("dialog")).to_contain_text("Refund idre_7")
    with staff.expect_request("**/resolve?*") as sent:
        press(staff, "Yes, it happened")
    assert sent.value.post_data_json == {"status": "succeeded", "reason": "", "result": {"id": "re_7"}}
    expect(card.get_by_role("status")).to_contain_text("Resolved by staff-1")


def test_a_queue_starts_with_the_oldest_and_goes_on_past_its_first_page(staff, me, action):
    staff.route("**/admin/actions?*", lambda route: route.continue_(url=f"{route.request.url}&limit=1"))
    staff.reload()
    expect(staff.get_by_role("article")).to_contain_text([me.espresso])
    press(staff, "Show more")
    expect(staff.get_by_role("article")).to_have_count(2)


def test_what_runs_or_is_stuck_has_a_queue_and_no_buttons(staff, card, action, colleague):
    progress = {"status": "running", "progress": {"attempts": 7, "next_at": None, "stuck": True}}
    listing = {"items": [colleague.get(f"/admin/actions/{action['id']}").json() | progress], "next": None}
    for tab, query in (("In progress", "status=running&status=settling"), ("Stuck", "stuck=true")):
        with staff.expect_request(pattern := f"**/admin/actions?{query}&*"):
            staff.route(pattern, lambda route: route.fulfill(json=listing))
            open_tab(staff, tab)
        expect(card.get_by_role("status")).to_contain_text("Tries so far: 7")
        expect(card.get_by_role("button")).to_have_count(0)


def test_a_decision_whose_answer_is_lost_is_shown_as_made(staff, card):
    staff.route("**/confirm?*", lambda route: (route.fetch(), route.abort()))
    press(card, "Approve")
    expect(card.get_by_role("status")).to_contain_text("DoneApproved by staff-1")
    expect(card.get_by_role("alert")).to_have_count(0)


def queued(customer):
    """A large refund that waits for staff."""
    return customer.queue(f"Refund {customer.espresso}")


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


@pytest.mark.parametrize(("verb", "outcome"), [("confirm", "DoneApproved"), ("reject", "DeclinedRejected")])
def test_a_reason_outlives_a_colleagues_decision(staff, card, box, action, colleague, verb, outcome):
    colleague.post(f"/admin/actions/{action['id']}/{verb}")
    expect(card.get_by_role("status")).to_contain_text(f"{outcome} by quick")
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
    staff.route(f"**/admin/actions/{action['id']}?*", lambda route: route.fulfill(json=expired))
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
    expect(card.get_by_role("status")).to_contain_text("DeclinedRejected by staff-1")
    expect(box).to_have_count(0)
    types_in_vain(staff)
    assert len(sent) == 1


def test_escape_closes_the_box_and_keeps_the_reason(staff, card, box):
    keys(staff, "Escape")
    types_in_vain(staff, "a \n")
    keys(staff, "r")
    expect(box).to_have_value("Send ")


def test_a_failed_rejection_leaves_the_focus_in_the_box(staff, card, box):
    staff.route("**/reject?*", lambda route: route.abort())
    keys(staff, "Control+Enter")
    expect(card.get_by_role("alert")).to_contain_text("cannot be reached")
    types_in_vain(staff)
    expect(box).to_be_focused()


def test_a_reason_outlives_an_expired_token_and_a_change_of_language(staff, card, box, sign_in_again):
    sign_in_again(staff)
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
    expect(card.get_by_role("status")).to_contain_text("DoneApproved by staff-1")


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
        expect(staff.get_by_role("button", name="Cancel")).to_be_focused()
        keys(staff, "Tab", "Enter")
    else:
        colleague.post(f"/admin/actions/{action['id']}/resolve", {"status": "succeeded"})
    expect(card.get_by_role("status")).to_contain_text("Done")
    types_in_vain(staff)
    expect(box.and_(staff.locator(":focus"))).to_have_count(0 if mine else 1)
