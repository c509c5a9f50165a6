"""`supervisor eval` changes nothing, whatever the settings point at and whatever a case says."""

from tests.support.desk import write_files
from tests.support.scripted import Calls

ACTIONS = {"renew_loan": "Renew LN-101", "email_receipt": "Email me a receipt", "book_room": "Reserve the seminar hall"}
CONFIRMED = [
    {"turns": [{"text": text, "status": "needs_confirmation"}, {"text": "yes", "tools": [tool], "status": "answered"}]}
    for tool, text in ACTIONS.items()
]
READS = [
    {"text": "When is LN-101 due?", "tools": ["due_date"]},
    {"text": "Which rooms are free?", "tools": ["free_rooms"]},
]


def test_a_yes_executes_nothing_and_reads_get_scratch_data(evaluate, real, service):
    report = evaluate([*CONFIRMED, *READS])
    assert report["figures"]["cases"]["share"] == 1
    assert "Seeded Atlas" in report["turns"][-2]["reply"]
    assert service.received == []
    assert any("free_rooms" in note for note in report["notes"])


def test_live_reads_reach_real_data_and_a_yes_still_executes_nothing(evaluate, real, service):
    report = evaluate([*CONFIRMED, *READS], "--live-reads")
    assert report["figures"]["cases"]["share"] == 1
    assert "Real Atlas" in report["turns"][-2]["reply"]
    assert "Real Attic" in report["turns"][-1]["reply"]
    assert [request.path for request in service.received] == ["/free"]


def test_a_remote_agent_is_called_only_with_live_reads(library, evaluate, model):
    agent = f"""
        description: Parking permits.
        access: public
        remote: {{url: "{model.url}", model: parking}}
        examples: [I need a parking permit, parking permit please, get a permit for parking, my parking permit, parking]
    """
    write_files(library, {"agents/parking.yaml": agent})
    model.play("A permit costs $40.00 a term. See the Campus Rules.")
    case = {"text": "I need a parking permit", "routes": ["parking"], "facts": "40 dollars", "cites": "campus rules"}
    assert evaluate([case])["turns"][0]["marks"] == {"agent": True, "facts": False, "cites": False}
    assert model.requests == []
    report = evaluate([case], "--live-reads")
    assert report["turns"][0]["marks"] == {"agent": True, "facts": True, "cites": True}
    assert report["notes"] == ["Remote agents that were sent messages, and may have acted on them: parking."]


def test_the_flat_agent_executes_nothing_either(evaluate, real, service, with_model):
    with_model.play(lambda request: "" if request["messages"][-1]["role"] == "tool" else Calls(("book_room", {})))
    report = evaluate(CONFIRMED[-1:], "--flat", "--live-reads")
    assert [turn["status"] for turn in report["comparison"]["flat_turns"]] == ["needs_confirmation", "answered"]
    assert service.received == []
