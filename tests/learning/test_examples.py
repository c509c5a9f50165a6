"""No accepted label is lost, and none outlives its user."""

from datetime import timedelta

from supervisor.conversations.owned import owned
from supervisor.conversations.retention import apply_retention
from supervisor.conversations.turn import Turn
from supervisor.learning.records import AcceptedExample
from supervisor.store import Unindex
from supervisor.store.records import Records, now, owned_by
from supervisor.workspace.accepted import Label
from tests.support.bikes import CANCEL, DUE, REPAIR, label, listed
from tests.support.stores import raw_store


def test_dismissing_keeps_a_label_and_removing_the_example_ends_it(desk):
    turn = label(desk, "the gears of Odalys Brandt slip", REPAIR)
    desk.person("rider").post(f"/turns/{turn}/feedback", {"thumb": "down"})
    assert desk.admin.post(f"/admin/review/{turn}/dismiss").json()["label"] == REPAIR
    desk.admin.post("/admin/offers/dismiss", {"ids": [turn]}).raise_for_status()
    assert turn in listed(desk, "review?labelled=true") and turn not in listed(desk, "review")
    assert "Odalys" not in listed(desk, "examples")[turn]["text"]

    assert desk.admin.request("PUT", f"/admin/examples/{turn}", {"label": DUE}).json()["label"] == DUE
    assert listed(desk, "review?labelled=true")[turn]["label"] == DUE
    desk.admin.request("DELETE", f"/admin/examples/{turn}").raise_for_status()
    assert turn not in listed(desk, "examples") | listed(desk, "review?labelled=true")


def test_a_label_on_a_turn_alone_is_carried_over_even_if_its_tool_is_gone(desk):
    records, turn_id = desk.services.records, desk.person("rider").say("sell me a bell")["turn_id"]
    turn = desk.run(records.get, Turn, turn_id)
    desk.run(records.save, turn.changed(label=Label(agent="shop", tool="sell"), needs_review=False))
    desk.run(desk.services.learning.keep_up)
    assert desk.run(records.get, AcceptedExample, turn_id).text == "sell me a bell"
    assert listed(desk, "examples")[turn_id]["state"] == "orphaned"
    assert desk.admin.get("/admin/learning").json()["examples"]["orphaned"] == 1


def test_an_example_outlives_the_retention_and_is_still_erased_with_its_user(bikes, open_desk, backend):
    desk = open_desk(bikes, backend, **({} if backend == "embedded" else {"database_url": None}))
    records, turn = desk.services.records, label(desk, "quit the zanzibar tandem", CANCEL, user="old")
    example = desk.run(records.get, AcceptedExample, turn)
    desk.run(records.save, example.changed(created_at=now() - timedelta(days=400)))
    desk.run(apply_retention, Records(records.store, 0.001))
    for member, *_ in desk.run(owned, records, "old"):  # as when the index has grown old
        desk.run(records.save, Unindex(owned_by("old"), member))
    desk.run(records.store.sweep)
    assert not desk.run(records.get, Turn, turn) and turn in listed(desk, "examples")

    me = desk.person("old")
    me.say("scrap RN-4711"), me.say("Cancel a rental")
    assert listed(desk, "offers")
    erased = desk.admin.request("DELETE", "/admin/users/old").json()["erased"]
    assert (erased["example"], erased["offer"]) == (1, 1)
    assert not [trace for trace in ("tandem", "scrap", example.wording) if trace in raw_store(desk)]
