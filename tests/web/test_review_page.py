"""Offers and examples in the console."""

import pytest
from playwright.sync_api import expect

from supervisor.app import build
from supervisor.settings import Settings
from tests.support.bikes import REPAIR, bike_hire
from tests.support.desk import Person
from tests.web.server import WebServer
from tests.web.using import MARKUP, assert_accessible, assert_fits_a_phone, keys, press, types_in_vain


@pytest.fixture(scope="module")
def server(encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bikes")
    built = build(Settings(workspace=bike_hire(folder / "workspace"), data_dir=folder / "data"), encoder)
    with WebServer(built, folder / "data") as running:
        yield running


def test_offers_are_accepted_edited_and_dismissed_by_keyboard_and_examples_changed(site, console, colleague):
    for words in ("scrap RN-4711", "revoke rental RN-4711", "stop the hire RN-5822", "my rental RN-4711 can go"):
        me = Person(site, "ann")
        me.say(words), me.say("Cancel a rental")
    staff = console("Review", role="support")
    staff.get_by_role("link", name="Offered").click()
    expect(staff.get_by_role("article")).to_have_count(4)
    keys(staff, "j", "a")
    types_in_vain(staff, "a joke, and a dog \n")
    keys(staff, "Escape", "k", "x", "j", "x", "a", "Control+Enter")
    expect(staff.get_by_text("Accepted", exact=True)).to_have_count(2)
    keys(staff, "d", "Control+Enter")
    expect(staff.get_by_text("Dismissed", exact=True)).to_have_count(1)
    keys(staff, "e")
    staff.keyboard.type(MARKUP)
    assert_accessible(staff)
    keys(staff, "Control+Enter")
    expect(staff.get_by_text("New examples: 3")).to_be_visible()
    expect(staff.get_by_role("button", name="Retrain")).to_have_count(0)

    staff.get_by_role("link", name="Examples").click()
    expect(staff.get_by_text("Waits for retraining")).to_have_count(3)
    first, last = staff.get_by_role("article").first, staff.get_by_role("article").last
    assert MARKUP in last.get_by_role("textbox").input_value()
    press(first, "Change"), press(first, "repair_times")
    expect(first).to_contain_text("workshop › repair_times")
    press(last, "Remove"), press(staff.get_by_role("dialog"), "Remove")
    expect(last).to_contain_text("Removed")
    assert [each["label"] == REPAIR for each in colleague.get("/admin/examples").json()["items"]] == [True, False]
    assert_fits_a_phone(staff)
