"""What release 0.1 stored must open in every later one. Never write format_1/ anew: add a folder for a new format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from supervisor.actions.record import recent_actions
from supervisor.caller import Caller
from supervisor.conversations.transcript import read_messages
from supervisor.store.records import Record
from tests.actions.tills import code_of

DUMPS = Path(__file__).with_name("format_1")


@pytest.fixture
def old(open_till, tmp_path):
    for dump in DUMPS.glob("*.sql"):
        with closing(sqlite3.connect(tmp_path / f"{dump.stem}.db")) as database:
            database.executescript(dump.read_text(encoding="utf-8"))
    return open_till(data_dir=tmp_path)


def listed(till, status):
    return till.admin.get(f"/admin/actions?status={status}").json()["items"]


def test_every_kind_of_record_opens(old, tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as store:
        keys = [key.partition(":")[::2] for (key,) in store.execute("SELECT key FROM entries")]
    kinds = {kind.kind: kind for kind in Record.__subclasses__()}
    opened = {old.run(old.services.records.get, kinds[kind], id).kind for kind, id in keys if kind in kinds}
    assert opened == {"action", "call", "conversation", "delivery", "replay", "ticket", "turn"}
    first = min(id for kind, id in keys if kind == "messages")
    assert old.run(read_messages, old.services.records.store, first, 0, 9)[0].text == "Refund $10 of PUR-1"


def test_open_actions_can_still_be_finished(old):
    (pending,), (unknown,), (paid,) = (listed(old, status) for status in ("pending", "unknown", "succeeded"))
    assert code_of(old.decide("confirm", pending)) == code_of(old.decide("confirm", paid)) == (200, "succeeded")
    assert old.decide("resolve", unknown, status="succeeded", result={"reference": "found"}).status_code == 200
    refunds = old.sql("SELECT purchase_id, amount_minor FROM refunds ORDER BY purchase_id")
    assert refunds == [("PUR-1", 1000), ("PUR-2", 15000), ("PUR-3", 1000)]


def test_a_ledger_row_of_a_newer_format_is_refused(old):
    (unknown,) = listed(old, "unknown")
    old.sql("UPDATE supervisor_ledger SET format = 3 WHERE action_id = :id", id=unknown["id"])
    assert code_of(old.decide("resolve", unknown, status="failed")) == (503, "newer_format")


def test_the_users_listing_is_filled(old):
    recent = old.run(recent_actions, old.services.records, Caller("b1"))
    assert [(a.status, a.needs_staff) for a in recent] == [("unknown", False), ("pending", True), ("succeeded", False)]
