from datetime import timedelta

import pytest

from supervisor.conversations.turn import UNANSWERED, Turn
from supervisor.desk import gaps
from supervisor.store import Delete, Unindex
from supervisor.store.backfills import fill_listings
from supervisor.store.ids import new_id
from supervisor.store.records import now

USAGE = dict.fromkeys(("model_calls", "tool_calls", "input_tokens", "output_tokens", "usd", "seconds"), 0)


@pytest.fixture
def desk(open_desk):
    return open_desk()


def asked(desk, message, status="declined", **fields):
    given = {"user": "ann", "conversation_id": new_id(), "reply": "", "language": "en", "usage": USAGE}
    turn = Turn(message=message, status=status, **given | {"routes": [], "tool_calls": [], "citations": []} | fields)
    desk.run(desk.services.records.save, turn)
    return turn


def listed(desk, query=""):
    return desk.admin.get(f"/admin/gaps{query}").json()


def wordings(desk, query=""):
    return [[question["message"] for question in gap["questions"]] for gap in listed(desk, query)["items"]]


def test_questions_are_grouped_by_meaning_and_count_once_in_a_conversation(desk):
    assert listed(desk) == {"items": [], "total": 0, "cut": False}
    for message in ("is there a STUDENT  discount?", "학생 할인 있나요?", "Is there a student discount?"):
        asked(desk, message)
    page = {"id": "p1", "document": "a.md", "title": "Prices", "url": None, "text": "No."}
    asked(desk, "Do students get a discount?", "answered", feedback="down", citations=[page])
    insistent = new_id()
    for _ in range(6):
        asked(desk, "Can I pay with bitcoin?", conversation_id=insistent)
    assert [(each[0], len(each)) for each in wordings(desk)] == [
        ("Is there a student discount?", 3),
        ("Can I pay with bitcoin?", 1),
    ]
    shown = listed(desk, "?limit=1")
    (top,) = shown["items"]
    assert (shown["total"], top["asked"], top["declined"], top["thumbs_down"]) == (2, 4, 3, 1)
    assert top["cited"] == [{"title": "Prices", "url": None}]


def test_what_no_page_would_mend_is_left_out(desk):
    asked(desk, "Where is my order?", "answered")
    asked(desk, "yes", "answered", feedback="down", action_ids=[new_id()])
    asked(desk, "Show me all refunds", tool_calls=[{"tool": "refunds", "arguments": {}, "outcome": "refused"}])
    asked(desk, "Are you hiring?", created_at=now() - timedelta(days=10))
    assert (wordings(desk, "?days=7"), wordings(desk)) == ([], [["Are you hiring?"]])


def test_text_is_masked_and_goes_with_a_changed_thumb_or_an_erased_user(desk):
    ann, bob = desk.person("c1"), desk.person("c2")
    for person, message in ((ann, "Is my card 4012 8888 8888 1881 accepted?"), (bob, "What is the return policy?")):
        turn = person.say(message)["turn_id"]
        person.post(f"/turns/{turn}/feedback", {"thumb": "down"})
    shown = str(wordings(desk))
    assert ("Is my card" in shown, "4012 8888" in shown, "return policy" in shown) == (True, False, True)
    bob.post(f"/turns/{turn}/feedback", {"thumb": "up"})
    desk.admin.request("DELETE", "/admin/users/c1").raise_for_status()
    assert (wordings(desk), desk.services.gaps._vectors) == ([], {})
    assert [person.get("/admin/gaps").status_code for person in (bob, desk.person("a", ["approver"]))] == [403, 403]


def test_only_the_newest_are_grouped_and_the_answer_says_so(desk, monkeypatch):
    monkeypatch.setattr(gaps, "MOST_TURNS", 2)
    monkeypatch.setattr(gaps, "READ_AT_ONCE", 1)
    for message in ("Are you hiring?", "Can I pay with bitcoin?", "Who won the game?"):
        asked(desk, message)
    assert (wordings(desk), listed(desk)["cut"]) == ([["Who won the game?"], ["Can I pay with bitcoin?"]], True)


def test_the_turns_of_an_earlier_release_are_listed(desk):
    turn, records = asked(desk, "Are you hiring?"), desk.services.records
    desk.run(records.store.commit, Unindex(UNANSWERED, turn.id), Delete("backfill:turn:unanswered"))
    desk.run(fill_listings, records)
    assert wordings(desk) == [["Are you hiring?"]]
