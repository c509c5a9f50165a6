"""What `supervisor eval` reads, and what it reports."""

import json

import pytest

from supervisor.errors import SupervisorError
from tests.support.desk import write_files
from tests.support.scripted import PRICES, Calls

DUE = {"text": "When is LN-101 due?", "routes": ["loans"], "tools": ["due_date"]}
MISLABELLED = {"text": "Which rooms are free?", "routes": ["loans"], "tools": ["due_date"]}


def counts(report):
    return {name: (figure["count"], figure["of"]) for name, figure in report["figures"].items()}


def test_any_acceptable_answer_is_right_and_a_miss_is_set_against_the_best(evaluate):
    either = {"text": "Renew LN-101", "routes": ["rooms", "loans"], "tools": [None, "renew_loan"], "source": "x"}
    report = evaluate([DUE, either, MISLABELLED, DUE | {"text": "Renew LN-101"}])
    assert [counts(report)[name] for name in ("agent", "tool", "no_model")] == [(3, 4), (2, 4), (2, 4)]
    assert report["agent_confusion"] == {"loans": {"loans": 3, "rooms": 1}}
    assert report["tool_confusion"]["due_date"] == {"due_date": 1, "free_rooms": 1, "renew_loan": 1}
    assert report["precision_coverage"][0] == {"confidence": 0, "coverage": 1, "precision": 0.75}
    assert report["unexpected_proposals"] == 1
    assert "Columns that were not read: source." in report["notes"]


def test_all_routes_needs_every_one(evaluate):
    both = {"text": "When is LN-101 due? Also, which rooms are free?", "all_routes": ["rooms", "loans"]}
    assert [turn["marks"] for turn in evaluate([both, both | {"text": DUE["text"]}])["turns"]] == [
        {"agent": True},
        {"agent": False},
    ]


def test_turns_share_a_conversation_and_arguments_are_compared(evaluate):
    def case(loan):
        answer = {"text": "LN-202", "tools": ["renew_loan"], "arguments": {"loan_id": loan}}
        return {"user": "bob", "turns": [{"text": "renew my loan"}, answer | {"status": "needs_confirmation"}]}

    figures = counts(evaluate([case("LN-202"), case("LN-101")]))
    assert [figures[name] for name in ("tool", "arguments", "status", "cases")] == [(2, 2), (1, 2), (2, 2), (1, 2)]


def test_a_spreadsheet_gives_the_same_cases(library, command):
    sheet = (
        "Our cases;;;;\r\n\r\n"
        "Case;Message;Agent;Tool;Arguments\r\n"
        'a;"renew\nmy loan";;;\r\n;;;;\r\n'
        "A;LN-101;Rooms | Loans ;Renew loan, none;loan_id=LN-101\r\n"
    )
    (library / "cases.CSV").write_bytes(sheet.encode("utf-8-sig"))
    first, second = json.loads(command("eval", "cases.CSV", "--json").stdout)["turns"]
    assert (first["case"], first["line"], second["case"], second["line"]) == (1, 4, 1, 7)
    assert second["marks"] == {"agent": True, "tool": True, "arguments": True}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"words,label\nhi,loans", "no header"),
        ("a.csv", b"text,agent\nhi,loan", "line 2: there is no agent 'loan'.*loans"),
        ("a.csv", b"text,agent\nhi,", "line 2: it has no label"),
        ("a.csv", b"text,agent\nhi, you,loans", "line 2 has more cells"),
        ("a.csv", b'text,agent\n"hi,loans\nho,loans', "line 2: .*quotes"),
        ("a.csv", b"text,agent\ncaf\xe9,loans", "not UTF-8"),
        ("a.csv", b"text,agent\n", "no messages"),
        ("a.csv", b"text,tool,arguments\nhi,due_date,loan=1", "parameter 'loan'"),
        ("a.jsonl", b'\n{"text": "hi",', "line 2 is not JSON"),
        ("a.jsonl", b'{"text": " ", "routes": ["loans"]}', "line 1: `text`"),
        ("a.jsonl", b'{"turns": "hi"}', "`turns` must be a list"),
        ("a.csv", b"text,facts\nhi,;", "line 2: `facts` names nothing"),
        ("a.jsonl", b'{"text": "hi", "facts": {"days": 3}}', "line 1: each of `facts` must be words"),
        ("a.xlsx", b"PK", "must end in"),
    ],
)
def test_a_bad_file_names_its_line_and_cause(library, command, name, content, cause):
    (library / name).write_bytes(content)
    with pytest.raises(SupervisorError, match=cause):
        command("eval", name)


@pytest.mark.parametrize(
    ("bar", "code", "said"),
    [("agent=50%", 0, "1 of 2"), ("agent=0.51", 1, "under 51.00%"), ("arguments=0", 1, "not measured")],
)
def test_a_threshold_sets_the_exit_code(library, command, bar, code, said):
    (library / "cases.jsonl").write_text(f"{json.dumps(DUE)}\n{json.dumps(MISLABELLED)}")
    result = command("eval", "cases.jsonl", "--min", bar)
    assert result.exit_code == code
    assert said in result.output


def test_a_message_stays_text_on_the_page_and_in_the_terminal(library, command):
    row = MISLABELLED | {"text": "Which rooms are free? <script>[/b]\x1b[2J"}
    (library / "cases.jsonl").write_text(json.dumps(row))
    printed = command("eval", "cases.jsonl", "--html", "out/report.html").stdout
    page = (library / "out/report.html").read_text()
    assert "<script>[/b] [2J" in printed
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert page.count("<svg") == 2


def test_a_model_is_marked_on_its_calls_and_its_cost_is_counted(evaluate, with_model):
    loan = {"loan_id": "LN-101"}
    with_model.play(Calls(("due_date", loan)), "Soon.", Calls(("due_date", loan), ("renew_loan", loan)), "Done.")
    report = evaluate([DUE | {"arguments": loan}, DUE])
    assert [turn["marks"]["tool"] for turn in report["turns"]] == [True, False]
    assert (counts(report)["arguments"], counts(report)["no_model"]) == ((1, 1), (0, 2))
    assert report["model_calls"] == len(with_model.requests)
    assert report["usd"] == pytest.approx(with_model.usd, abs=1e-5)


def test_a_spent_budget_stops_the_model_and_counts_as_a_miss(evaluate, with_model):
    report = evaluate([DUE], "--budget-usd", PRICES["price_input"] / 1e6)
    assert (with_model.requests, counts(report)["agent"]) == ([], (0, 1))
    assert "1 budget_exceeded" in report["notes"][-1]


def test_a_missing_fact_is_named_beside_the_reply(library, command):
    (library / "cases.csv").write_text("text,facts\nWhen is LN-101 due?,globe | seeded atlas; two weeks\n")
    done = command("eval", "cases.csv", "--min", "facts=1")
    assert done.exit_code == 1
    assert "expected  facts: two weeks\n" in done.stdout and "Seeded Atlas" in done.stdout


def test_flat_needs_a_model(evaluate):
    with pytest.raises(SupervisorError, match="--flat needs SUPERVISOR_MODEL"):
        evaluate([DUE], "--flat")


def test_flat_gives_one_agent_the_tools_that_the_caller_may_use(library, evaluate, with_model, monkeypatch):
    monkeypatch.setenv("SUPERVISOR_DIRECT", "true")
    write_files(
        library, {"agents/rooms.yaml": "{description: Study rooms., access: [staff], tools: [free_rooms, book_room]}"}
    )
    with_model.play(Calls(("free_rooms", {})), "None.", Calls(("due_date", {"loan_id": "LN-101"})), "Soon.")
    comparison = evaluate([DUE | {"roles": "staff"}, DUE], "--flat", "--html", "page.html")["comparison"]
    routed, flat = comparison["routed"], comparison["flat"]
    assert (counts(routed)["tool"], routed["model_calls"], routed["usd"]) == ((2, 2), 0, 0)
    assert (counts(flat)["tool"], flat["model_calls"]) == ((1, 2), 4)
    assert flat["usd"] == pytest.approx(with_model.usd, abs=1e-5)
    for_staff, for_ann = ({tool["function"]["name"] for tool in each["tools"]} for each in with_model.requests[::2])
    assert for_ann == {"due_date", "renew_loan", "email_receipt", "handoff"}
    assert for_staff == for_ann | {"free_rooms", "book_room"}
    assert "<td>100.0% (2 of 2)</td><td>50.0% (1 of 2)</td>" in (library / "page.html").read_text()
