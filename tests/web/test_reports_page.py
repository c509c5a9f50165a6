"""The console's conversations, review and overview, in Chromium."""

from playwright.sync_api import expect

from tests.web.using import card_for, press, say, types_in_vain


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


def test_the_overview_is_plotted(console, me):
    me.say(f"What was I billed for {me.lamp}?")
    staff = console("Overview")
    expect(staff.get_by_role("img", name="billing")).to_be_visible()


def test_typing_after_a_label_gives_no_other(console, me):
    turn = me.say(f"Where is {me.bottle}?")
    me.post(f"/turns/{turn['turn_id']}/feedback", {"thumb": "down"}).raise_for_status()
    staff = console("Review")
    press(card := card_for(staff, me.bottle), "get_order")
    expect(card).to_contain_text("Labelled")
    types_in_vain(staff)
