"""Conversations that the commit 7d7f67c stored go on. released/write.py says how they were made."""

import json
from pathlib import Path

import pytest

from supervisor.store import Put

STORED = json.loads((Path(__file__).with_name("released") / "conversations.json").read_text())


@pytest.mark.parametrize(
    ("name", "message", "expected"),
    [
        ("which order", "the third one", "Refund $42.50 for ORD-1003"),
        ("which address", "4 Mill Lane, Bath BA1 1AA", "Send ORD-1001 (Trail backpack) to 4 Mill Lane, Bath BA1 1AA"),
        ("two questions", "2", "TRK5551002"),
        ("two questions", "2", "invoice"),
        ("a lookup", "and the espresso machine?", "$480.00"),
        ("a lookup", "track it please", "ORD-1003"),
        ("a list", "track the second one", "TRK5551002"),
        ("a person offered", "yes please", "passed this conversation"),
    ],
)
def test_it_goes_on(shop, name, message, expected):
    me, stored = shop.person("c1"), STORED[name]
    assert stored["format"] == 1
    shop.run(shop.services.records.store.commit, Put(f"conversation:{stored['id']}", json.dumps(stored)))
    me.conversation = stored["id"]
    assert expected in me.say(message)["reply"]
