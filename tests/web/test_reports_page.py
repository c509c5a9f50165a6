"""The console's conversations, review and overview, in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.desk import Person
from tests.web.using import MARKUP, PHONE, assert_accessible, assert_fits_a_phone, card_for, press, say, types_in_vain


def test_a_thumb_down_is_labelled_in_review_and_its_trace_is_found(chat, console, me, site):
    say(chat, f"Where is {me.bottle}?")
    press(chat, "Not helpful")
    expect(chat.get_by_role("button", name="Not helpful")).to_have_attribute("aria-pressed", "true")
    staff = console("Review")
    press(card := card_for(staff, me.bottle), "get_order")
    expect(card).to_contain_text("Labelled orders › get_order")
    expect(card.get_by_role("button", name="Change")).to_be_focused()
    types_in_vain(staff)
    press(card, "Change")
    assert_accessible(staff)
    staff.get_by_role("link", name="Conversations").click()
    staff.get_by_role("searchbox").first.fill(me.tracking)
    press(staff, "Search")
    expect(staff.locator(".row")).to_have_count(1)
    staff.locator(".row").click()
    expect(staff.locator(".trace")).to_contain_text(f"track_shipment(order_id: {me.bottle})")
    assert_accessible(staff)
    assert_fits_a_phone(staff)


def test_a_guest_is_found_by_the_name_shown_and_a_search_outlives_a_reload(console, site):
    Person(site, "guest", token=site.post("/v1/guests").json()["token"]).say(f"hello {MARKUP}")
    staff = console("Conversations")
    name = staff.locator(".row", has_text=MARKUP).locator("strong").inner_text()
    staff.get_by_role("searchbox").first.fill(name)
    press(staff, "Search")
    staff.get_by_role("searchbox").last.fill("half typed")
    staff.reload()
    expect(staff.locator(".row")).to_have_text([re.compile(name)])
    expect(staff.get_by_role("searchbox").last).to_have_value("half typed")


def test_on_a_phone_no_names_in_the_menu_overlap_and_a_view_with_no_control_scrolls_by_key(console):
    staff = console("Workspace", role="support", viewport=PHONE)
    expect(staff.get_by_role("switch").first).to_be_disabled()
    links = staff.get_by_role("navigation", name="Sections").get_by_role("link")
    fits = links.evaluate_all("all => all.map(link => link.querySelector('.label').offsetWidth <= link.offsetWidth)")
    assert set(fits) == {True}
    staff.get_by_role("button", name="Sign out").press("Tab")
    expect(staff.locator(".view")).to_be_focused()
    staff.keyboard.press("End")
    expect(staff.get_by_role("switch").last).to_be_in_viewport()


def test_the_overview_is_plotted_read_as_tables_and_downloaded(console, me):
    me.confirm(me.propose(f"Refund {me.lamp}")).raise_for_status()
    staff = console("Overview")
    staff.get_by_role("link", name="7 days").click()
    expect(staff.locator(".tile").first).to_contain_text("Counted from")
    money = staff.get_by_role("figure", name="Money moved, USD")
    expect(money.get_by_role("img")).to_be_visible()
    money.get_by_text("Show as a table").click()
    expect(money.get_by_role("row", name="Total")).to_contain_text("USD 42.50")
    expect(money.get_by_role("row").nth(2)).to_contain_text("Not counted")
    assert_accessible(staff)
    with staff.expect_download() as saving:
        press(staff, "Download CSV")
    assert "money,issue_refund,USD,42.50" in saving.value.path().read_text("utf-8-sig")
    assert_fits_a_phone(staff)

    staff.get_by_role("link", name="Choose days").click()
    staff.get_by_label("First day").fill("2026-03-02")
    staff.get_by_label("Last day").fill("2026-03-01")
    staff.get_by_role("button", name="Show", exact=True).click()
    expect(staff.get_by_text("must not be after the last")).to_be_visible()
    staff.get_by_label("Last day").fill("2026-03-08")
    staff.get_by_role("button", name="Show", exact=True).click()
    expect(staff.locator(".tile .value")).to_have_text(["Not counted"] * 8)
