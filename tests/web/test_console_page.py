"""The console's frame and the API reference, in Chromium."""

import json
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from supervisor.errors import WorkspaceError
from tests.support.desk import token_for
from tests.web.using import PHONE, assert_accessible, assert_fits_a_phone, hang, press, types_in_vain


def test_the_console_asks_for_a_staff_token(visit):
    page = visit("/console")
    expect(page.get_by_label("Staff token")).to_be_focused()
    assert_accessible(page)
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


def test_the_api_reference_lists_every_route_and_its_examples_run(visit, site, me, program):
    page = visit("/docs")
    routes = sum(map(len, site.get("/openapi.json").json()["paths"].values()))
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(routes)
    expect(page.locator("#chat")).to_contain_text("conversation_id")
    expect(page.locator("#get-a-token + section")).to_contain_text("supervisor token")
    expect(page.locator("article pre")).to_have_count(routes)

    def run(example, **words):
        command = re.sub(r"\w+", lambda word: words.get(word[0], word[0]), example.inner_text())
        given = {"TOKEN": me.token, "PATH": str(Path(program("curl")).parent)}
        return json.loads(subprocess.run(command, shell=True, env=given, capture_output=True, check=True).stdout)

    hello, go_on, agree = page.locator("#first-steps pre").all()
    (action,) = run(go_on, MESSAGE=f"Cancel {me.backpack}", CONVERSATION_ID=run(hello)["conversation_id"])["actions"]
    assert run(agree, ACTION_ID=action["id"], ACTION_TOKEN=action["token"])["status"] == "succeeded"
    assert run(page.locator("#chat pre"))["reply"]
    assert_fits_a_phone(page)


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


def test_a_switch_pauses_a_tool_and_a_colleague_sees_it(two_staff, me):
    staff, other = two_staff("Workspace")
    switch = staff.get_by_role("switch", name="Pause get_charges")
    for on, outcome in (("true", "refused"), ("false", "ok")):
        switch.click()
        expect(switch).to_have_attribute("aria-checked", on)
        expect(other.get_by_role("switch", name="Pause get_charges")).to_have_attribute("aria-checked", on)
        assert me.say(f"What was I billed for {me.lamp}?")["tool_calls"][-1]["outcome"] == outcome


def test_the_workspace_and_the_jobs_are_accessible_and_fit_a_phone(console):
    staff = console("Workspace")
    expect(staff.get_by_role("switch").first).to_be_visible()
    assert_accessible(staff)
    assert_fits_a_phone(staff)
    staff.get_by_role("link", name="Jobs").click()
    expect(staff.get_by_role("main")).to_contain_text("no jobs")
    assert_accessible(staff)


def test_a_refused_reload_shows_its_cause_as_text(console, monkeypatch):
    async def refuse(*_):
        raise WorkspaceError("tools/<b>a</b>.yaml:3: is not YAML.")

    monkeypatch.setattr("supervisor.app.serving.prepare_in_child", refuse)
    staff = console("Workspace")
    expect(staff.get_by_role("row").filter(has_text="Serving")).to_have_count(1)
    staff.get_by_role("button", name="Reload").click()
    expect(staff.get_by_role("alert").filter(has_text="refused")).to_contain_text("tools/<b>a</b>.yaml:3: is not YAML.")
    expect(staff.get_by_role("row").filter(has_text="Not reloaded")).to_have_count(1)
    assert_accessible(staff)
    assert_fits_a_phone(staff)


def test_a_gap_is_shown_as_text_and_leads_to_its_conversation(console, me):
    question = "Do you sell <b>kayaks</b>? " + "x" * 200
    me.post(f"/turns/{me.say(question)['turn_id']}/feedback", {"thumb": "down"})
    staff = console("Gaps", role="support")
    expect(staff.get_by_role("row").filter(has_text=question)).to_contain_text("Thumb down")
    assert_accessible(staff)
    assert_fits_a_phone(staff)
    staff.get_by_role("link", name=question).click()
    expect(staff).to_have_url(re.compile(f"#conversations/{me.conversation}"))


def test_a_link_to_a_view_names_the_missing_role(console):
    staff = console("Jobs", role="support")
    staff.goto("/console#approvals/history")
    expect(staff.get_by_role("main")).to_contain_text(
        "the role “approver”. You are signed in as staff-1, with: support"
    )


def test_a_server_that_hangs_is_named_and_waited_for(console):
    staff = console("Jobs")
    staff.clock.install()
    hang(staff, "**/v1/me")
    with staff.expect_request("**/v1/me"):
        staff.reload()
    staff.clock.fast_forward(16_000)
    expect(staff.get_by_role("alert")).to_contain_text("did not answer in time")
    staff.unroute("**/v1/me")
    staff.clock.fast_forward(6_000)
    expect(staff.get_by_role("heading", level=1)).to_have_text("Jobs")


def test_the_console_says_when_the_server_is_gone_and_catches_up_after_a_restart(console, server, me):
    staff = console("Jobs", role="approver")
    server.stop()
    try:
        expect(staff.locator(".notices")).to_contain_text("cannot be reached")
    finally:
        server.start()
    me.queue(f"Refund {me.espresso}")
    expect(staff.get_by_role("link", name="Approvals")).to_have_text("Approvals1")
    expect(staff.locator(".notices")).not_to_contain_text("cannot be reached")


def test_a_conversation_is_saved_as_a_test(console, me):
    me.say(f"Where is {me.bottle}?")
    staff = console("Conversations", role="support")
    staff.goto(f"/console#conversations/{me.conversation}")
    with staff.expect_download() as saved:
        staff.get_by_role("button", name="Save as test").click()
    assert saved.value.suggested_filename.endswith(".yaml")
    assert f'text: "Where is {me.bottle}?"' in Path(saved.value.path()).read_text()
    assert_fits_a_phone(staff)
