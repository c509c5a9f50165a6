"""The chat page, the console and the embed script, in Chromium."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.desk import Person, Shopper, token_for
from tests.support.servers import MockService

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
PHONE = {"width": 360, "height": 720}


def say(chat, text):
    expect(chat.get_by_role("button", name="Send")).to_be_enabled()
    chat.get_by_role("textbox").fill(text)
    chat.get_by_role("textbox").press("Enter")
    expect(chat.locator(".message.user").last).to_contain_text(text)
    expect(chat.get_by_role("button", name="Send")).to_be_enabled()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def card_for(console, words):
    return console.get_by_role("article").filter(has_text=words)


def test_a_question_gets_a_cited_answer_and_a_cancellation_is_confirmed(chat, me):
    say(chat, "What is your return policy?")
    chat.get_by_role("group", name="Sources").locator("summary").first.click()
    expect(chat.get_by_text("policies/returns.md").first).to_be_visible()
    say(chat, f"Cancel {me.backpack}")
    chat.get_by_text("Details").last.click()
    expect(chat.get_by_text(f"cancel_order(order_id: {me.backpack})")).to_be_visible()
    press(chat, "Confirm")
    expect(chat.locator(".action")).to_contain_text("Done")
    expect(chat.locator(".bubble").last).to_contain_text("cancelled")
    assert "cancelled" in me.say(f"What is in {me.backpack}?")["reply"]
    assert "token" not in chat.url


def test_a_choice_is_a_button_and_a_reload_keeps_the_conversation(chat, me):
    say(chat, "I want a refund")
    chat.get_by_role("group", name="Choices").get_by_role("button", name=me.lamp).click()
    expect(chat.get_by_role("button", name="Confirm")).to_be_visible()
    say(chat, "yes")
    expect(chat.locator(".action")).to_contain_text("Done")
    before = chat.locator(".bubble").all_inner_texts()
    chat.reload()
    expect(chat.locator(".bubble")).to_have_text(before)
    expect(chat.locator(".action")).to_contain_text("Done")


def test_a_message_whose_reply_was_lost_is_kept_and_runs_once(chat, me, site):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    chat.route("**/v1/chat", lose_the_reply, times=1)
    expect(chat.get_by_role("button", name="Send")).to_be_enabled()
    chat.get_by_role("textbox").fill(f"Where is {me.bottle}?")
    press(chat, "Send")
    expect(chat.get_by_role("alert")).to_contain_text("cannot be reached")
    press(chat, "Send")
    expect(chat.get_by_role("log")).to_contain_text(me.tracking)
    assert len(Person(site, "boss", ["admin"]).get(f"/admin/calls?user={me.id}").json()["items"]) == 1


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


@pytest.mark.parametrize(("first", "outcome"), [("confirm", "Done"), ("reject", "Declined")])
def test_the_slower_of_two_admins_is_told_who_decided(console, site, me, first, outcome):
    action = me.queue(f"Refund {me.espresso}")

    def let_the_other_go_first(route):
        Person(site, "quick", ["approver"]).post(f"/admin/actions/{action['id']}/{first}")
        route.continue_()

    staff = console("Approvals")
    staff.route("**/confirm", let_the_other_go_first)
    press(card := card_for(staff, me.espresso), "Approve")
    expect(card.get_by_role("status")).to_contain_text(f"{outcome}by quick")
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


def test_a_repeat_is_marked_though_the_earlier_request_is_gone(visit, site, me):
    earlier = ask_again(site, me, "No photo")
    staff = visit("/console")
    staff.route(f"**/actions/{earlier['id']}", lambda route: route.fulfill(status=404, json={"code": "not_found"}))
    staff.get_by_label("Staff token").fill(token_for("staff-1", ["approver"]))
    press(staff, "Sign in")
    expect(card_for(staff, me.espresso).locator(".repeat")).to_have_text("Asked again after staff rejected it")


def test_an_unknown_outcome_is_resolved(console, me):
    me.confirm(action := me.propose(f"Email me the invoice for {me.lamp}"))
    staff = console("Approvals")
    staff.get_by_role("link", name="To resolve").click()
    press(card := card_for(staff, me.lamp), "It happened")
    expect(card.get_by_role("status")).to_contain_text("Done")
    assert me.status_of(action) == "succeeded"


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


def test_a_thumb_down_is_labelled_in_review_and_its_trace_is_found(chat, console, me, site):
    say(chat, f"Where is {me.bottle}?")
    press(chat, "Not helpful")
    expect(chat.get_by_role("button", name="Not helpful")).to_have_attribute("aria-pressed", "true")
    staff = console("Review")
    press(card := card_for(staff, me.bottle), "get_order")
    expect(card).to_contain_text("Labelled orders › get_order")
    staff.get_by_role("link", name="Conversations").click()
    staff.get_by_role("searchbox").first.fill(me.tracking)
    press(staff, "Search")
    expect(staff.locator(".row")).to_have_count(1)
    staff.locator(".row").click()
    expect(staff.locator(".trace")).to_contain_text(f"track_shipment(order_id: {me.bottle})")


def test_the_overview_is_plotted_and_a_switch_pauses_a_tool(console, me):
    me.say(f"What was I billed for {me.lamp}?")
    staff = console("Overview")
    expect(staff.get_by_role("img", name="billing")).to_be_visible()
    staff.get_by_role("link", name="Workspace").click()
    switch = staff.get_by_role("switch", name="Pause get_charges")
    for on, outcome in (("true", "refused"), ("false", "ok")):
        switch.click()
        expect(switch).to_have_attribute("aria-checked", on)
        assert me.say(f"What was I billed for {me.lamp}?")["tool_calls"][-1]["outcome"] == outcome


def test_the_console_asks_for_a_staff_token(visit):
    page = visit("/console")
    for token, said in (
        ("hunter2", "not a token"),
        (token_for("c1"), "none of the roles"),
        (token_for("a", exp=1), "expired"),
    ):
        page.get_by_label("Staff token").fill(token)
        press(page, "Sign in")
        expect(page.get_by_role("alert")).to_contain_text(said)
    page.get_by_label("Staff token").fill(f"Bearer {token_for('a', ['approver'])} ")
    press(page, "Sign in")
    expect(page.get_by_role("navigation", name="Sections").locator(".label")).to_have_text(
        ["Approvals", "Overview", "Workspace"]
    )


def test_every_view_is_korean_and_fits_a_phone(visit, me):
    me.propose(f"Refund {me.espresso} " + "x" * 200)
    page = visit(f"/console#token={token_for('boss', ['admin'])}", locale="ko-KR", viewport=PHONE)
    for name in ("문의", "대화", "검토", "현황", "워크스페이스", "승인"):
        page.get_by_role("navigation", name="메뉴").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert page.get_by_role("main").evaluate("main => main.scrollWidth") == PHONE["width"]


def test_the_pages_are_german_for_a_german_browser(visit):
    page = visit(f"/console#token={token_for('boss', ['admin'])}", locale="de-AT", viewport=PHONE)
    for name in ("Tickets", "Gespräche", "Prüfung", "Übersicht", "Workspace", "Freigaben"):
        page.get_by_role("navigation", name="Bereiche").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert page.get_by_role("main").evaluate("main => main.scrollWidth") == PHONE["width"]
    page.goto("/docs")
    expect(page.get_by_role("heading", name="Typen")).to_be_visible()
    page.goto("/")
    expect(page.get_by_text("Wie können wir helfen?")).to_be_visible()
    page.get_by_label("Sprache").select_option("en")
    expect(page.get_by_text("How can we help?")).to_be_visible()


def embedding(page, site):
    """Adds the one script tag, and opens the chat."""
    page.set_content(f'<h1>A site</h1><script src="{site.base_url}/embed.js"></script>')
    press(page, "Support chat")
    return page.frame_locator("iframe")


def test_a_site_embeds_the_chat_for_a_guest_who_then_signs_in(visit, site, other_site, me):
    chat = embedding(page := visit(other_site), site)
    say(chat, f"Where is {me.bottle}?")
    expect(chat.get_by_role("log")).to_contain_text("sign in")
    page.locator("script").evaluate("(script, token) => script.dataset.token = token", me.token)
    expect(chat.get_by_text(f"Signed in as {me.id}")).to_be_visible()
    say(chat, f"Where is {me.bottle}?")
    expect(chat.get_by_role("log")).to_contain_text(me.tracking)


def test_a_site_renews_its_customers_expired_token(visit, site, other_site, me):
    page = visit(other_site)
    page.set_content(
        f'<h1>A site</h1><script src="{site.base_url}/embed.js" data-token="{token_for(me.id, exp=1)}"></script>'
    )
    renew = "(script, token) => script.addEventListener('tokenexpired', () => script.dataset.token = token)"
    page.locator("script").evaluate(renew, me.token)
    press(page, "Support chat")
    expect(page.frame_locator("iframe").get_by_text(f"Signed in as {me.id}")).to_be_visible()


def test_a_site_that_is_not_allowed_cannot_embed_the_chat(visit, site):
    with MockService() as stranger:
        page = visit(stranger.url)
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            chat = embedding(page, site)
        expect(chat.get_by_role("textbox")).to_have_count(0)


def test_the_api_reference_lists_every_route(visit, site):
    page = visit("/docs")
    routes = sum(map(len, site.get("/openapi.json").json()["paths"].values()))
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(routes)
    expect(page.locator("#chat")).to_contain_text("conversation_id")


def test_staff_are_told_of_a_lost_store_until_they_dismiss_it(console):
    staff = console("Approvals")
    counts = dict.fromkeys(["approvals", "unknown", "tickets", "review"], 0)
    staff.route("**/queues", lambda route: route.fulfill(json=counts | {"forgotten": 2, "store_lost_at": lost_at}))
    lost_at = datetime.now(UTC).isoformat()
    staff.reload()
    expect(staff.locator(".notices")).to_contain_text("The store lost data")
    press(staff, "Dismiss")
    expect(staff.locator(".notices")).to_have_text(re.compile(r"^The database has gone back in time.*: 2\. Workspace$"))
