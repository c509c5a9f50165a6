"""The console's frame and the API reference, in Chromium."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.desk import token_for
from tests.web.using import PHONE, assert_accessible, assert_fits_a_phone, press, types_in_vain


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
        ["Approvals", "Jobs", "Overview", "Workspace"]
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


def test_typing_after_a_click_flips_no_switch(console):
    staff = console("Workspace")
    switch = staff.get_by_role("switch", name="Pause get_charges")
    for on in ("true", "false"):
        switch.click()
        expect(switch).to_have_attribute("aria-checked", on)
        types_in_vain(staff)


def test_a_switch_pauses_a_tool(console, me):
    staff = console("Workspace")
    switch = staff.get_by_role("switch", name="Pause get_charges")
    for on, outcome in (("true", "refused"), ("false", "ok")):
        switch.click()
        expect(switch).to_have_attribute("aria-checked", on)
        assert me.say(f"What was I billed for {me.lamp}?")["tool_calls"][-1]["outcome"] == outcome


def test_the_sign_in_page_and_the_frame_are_accessible(visit, console, sign_in_again):
    page = visit("/console")
    expect(page.get_by_label("Staff token")).to_be_focused()
    assert_accessible(page)
    sign_in_again(staff := console("Workspace"))
    expect(staff.get_by_role("heading", level=1)).to_have_text("Workspace")
    assert_accessible(staff)
    assert_fits_a_phone(staff)
