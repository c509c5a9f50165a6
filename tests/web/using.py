"""What a person does on a page, and what every page must hold to."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
PHONE = {"width": 360, "height": 720}
# Each line reaches a decision if letters are shortcuts and Space or Enter presses what has the focus.
PROSE = "ja \njust a photo, please.\n\nkr no\n 2 jars are broken!\n"
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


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


def types_in_vain(page, text=PROSE):
    sent = writes_of(page)
    page.keyboard.type(text)
    settle(page)
    assert sent == []


def assert_accessible(page):
    """axe-core finds nothing serious, in either theme."""
    if not AXE.exists():
        pytest.fail("axe-core is not installed: run `make lint-web`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + ";0")
    for theme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=theme)
        found = page.evaluate("options => axe.run(options)", only | {"resultTypes": ["violations"], "preload": False})
        serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
        faults = [(each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]]
        assert not faults, (theme, faults)


def assert_fits_a_phone(page):
    """At a phone's width, which the page then keeps, nothing scrolls sideways."""
    page.set_viewport_size(PHONE)
    widths = page.locator("html, main").evaluate_all("all => all.map(each => each.scrollWidth)")
    assert max(widths) <= PHONE["width"], widths


def hang(page, pattern):
    """Matching requests get no answer. Gives the growing list of their routes."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held
