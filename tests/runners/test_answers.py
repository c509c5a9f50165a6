"""What a service's answer is taken for: a success, the whole of a list, or too much to read."""

import gzip
import itertools
import subprocess
import sys

import pytest

from supervisor.runners import short_lines
from tests.support.servers import MockService
from tests.support.workspaces import client_with, with_tools

TEXT = {"Content-Type": "text/plain"}
HTML = {"Content-Type": "text/html"}
PAGE = b"<!DOCTYPE html><title>Sign in</title>"
POST = "access: signed_in\nhttp: {method: POST, url: '${API}'}\n"
LISTED = "reply: \"{{ rows | map(attribute='name') | join(', ') }}\"\nempty: None at all.\n"
SUMMED = "reply: \"{{ rows | sum(attribute='n') }}\"\n"
NUMBERS = "sql: WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < :last) SELECT n FROM c\n"
LAST = "access: public\nparameters: {last: {type: integer}}\n"
CHARGE = {
    "id": "ch_1",
    "status": "succeeded",
    "paid": True,
    "captured": False,
    "refunded": False,
    "amount_refunded": 0,
    "disputed": False,
    "livemode": False,
    "failure_code": None,
    "outcome": {"network_status": "approved_by_network", "reason": None, "type": "authorized"},
    "billing_details": {"address": {"country": "NO", "state": None}},
    "payment_method_details": {"card": {"multicapture": {"status": "unavailable"}}},
}
REFUND = {
    "id": "re_1",
    "status": "succeeded",
    "reason": "requested_by_customer",
    "destination_details": {"card": {"reference_status": "pending", "type": "refund"}},
}
TOOLS = {
    "pay": POST + "action: {then: INSERT INTO paid VALUES (:action_id)}",
    "issue_refund": POST + "action:",
    "new_link": POST + "action:\nreply: Go to {{ result.link }}.",
    "move": POST + "action:\nparameters: {room: The room}",
    "record": "access: public\nhttp: ${API}",
    "state": "access: public\nhttp: ${API}\nreply: It is {{ status }}.",
    "cancel_plan": POST + "action:",
    "with_failure": POST + "action: {failed_if: result.verdict == 'no'}",
    "with_success": POST + "action: {succeeded_if: result.status == 'queued'}",
    "names": "access: public\nhttp: ${API}\n" + LISTED,
    "wrapped": "access: public\nhttp: {url: '${API}', rows: data}\n" + LISTED,
    "total": "access: public\nhttp: ${API}\n" + SUMMED,
    "profile": "access: public\nhttp: ${API}\nreply: '{{ plan }} in {{ home.city }}'",
    "everything": "access: public\nsql: SELECT * FROM people\nreply: '{{ name }}'",
    "numbers": LAST + NUMBERS,
    "sql_total": LAST + NUMBERS + SUMMED,
    "first_of": LAST + "chain: [numbers, {tool: sql_total, with: {last: '{{ numbers.n }}'}}]",
    "count_of": LAST + "chain: [numbers, {tool: sql_total, with: {last: '{{ numbers.rows | length }}'}}]",
    "previewed": POST + "action: {preview: names}",
    "born": "access: public\nsql: SELECT pin FROM people\nreply: '{{ pin | date }}'",
}
PYTHON = """
    import itertools
    from supervisor import tool

    @tool(access="signed_in", action={})
    def gives(what: str):
        "Gives it."
        return {"false": False, "true": True, "none": None, "words": "Card declined"}[what]

    @tool(access="public")
    def endless():
        "Counts."
        return itertools.count()
"""
_users = itertools.count()


@pytest.fixture(scope="module")
def far():
    with MockService(lambda request: service.given) as service:
        yield service


@pytest.fixture(scope="module")
def client(far, tmp_path_factory):
    seed = "CREATE TABLE paid (id); CREATE TABLE people (name, pin); INSERT INTO people VALUES ('Al', 'x-9911')"
    folder = with_tools(
        tmp_path_factory.mktemp("answers"),
        TOOLS,
        "databases: {main: {seed: seed.sql}}",
        [*TOOLS, "gives", "endless"],
        **{"seed.sql": seed, "tools/code.py": PYTHON},
    )
    with client_with(folder, API=far.url) as client:
        yield client


@pytest.fixture
def user(client):
    return client.user(f"u{next(_users)}")


def outcome(user, tool, **arguments):
    return user.confirm(user.call(tool, **arguments)["action"])


@pytest.mark.parametrize(
    "given",
    [
        {"id": "p_1", "error": None, "errors": [], "is_default": True},
        {"success": True, "message": "Thank you"},
        {"data": {"refund": {"state": "COMPLETED"}}, "customer": {"status": "vip"}},
        {"status": 200, "result": {"id": 7}},
        CHARGE,
        REFUND,
        {"id": "ch_1", "refunded": False, "livemode": False, "country": "NO"},
        {"ticket": {"id": 7, "completed": False}},
        {"ok": True},
        {"ok": True, "result": "re_1"},
        {"paid": True},
        {"refundId": "r1"},
        {"message": "Payment sent successfully"},
        {},
        (201, b"re_1", TEXT),
        (204, b""),
        (202, {"status": "done"}),
        (200, b"OK", {"Content-Type": "text/plain"}),
    ],
    ids=str,
)
def test_a_plain_success(client, user, far, given):
    far.given = given
    action = outcome(user, "pay")
    assert action["status"] == "succeeded" and {"id": action["id"]} in client.sql("SELECT id FROM paid")


@pytest.mark.parametrize(
    "given",
    [
        {"Success": "false"},
        {"id": "p_1", "state": "DECLINED"},
        {"id": "p_1", "status": "requires_action"},
        {"id": "p_1", "paymentStatus": "in_progress"},
        {"id": "p_1", "status": "canceled"},
        {"id": "p_1", "status": "wibble"},
        {"data": None, "errors": [{"message": "x"}]},
        {"data": {"pay": {"userErrors": [{"field": "amount"}]}}},
        {"code": 402},
        {"errcode": 40013},
        {"refunded": False},
        {"refunded": False, "order": {"status": "delivered"}},
        {"id": "p_1", "paid": False},
        {"id": "p_1", "isApproved": "no"},
        {"id": "p_1", "payment": "DENIED"},
        {"id": "p_1", "result": "E42"},
        {"verdict": "no"},
        {"id": "p_1", "verdict": "no"},
        {"request_id": "x1"},
        {"id": None},
        {"balance": 3},
        {"code": "E42"},
        {"already_paid": True},
        {"message": "It couldn't be processed"},
        {"message": "It will be processed"},
        {"message": "0 rows updated"},
        42,
        [],
        (200, b"E42", TEXT),
        (201, {"status": "wibble"}),
        {"message": "Limit reached"},
        [{"ok": True}, {"ok": False}],
        False,
        (202, {"id": "p_1"}),
        (200, PAGE, HTML),
        (200, b'{"ok": false}', {"Content-Type": "text/plain"}),
    ],
    ids=str,
)
def test_whatever_else_is_unknown_and_records_nothing(client, user, far, given):
    far.given = given
    action = outcome(user, "pay")
    assert action["status"] == "unknown" and {"id": action["id"]} not in client.sql("SELECT id FROM paid")


@pytest.mark.parametrize(
    ("tool", "given", "status"),
    [
        ("cancel_plan", {"status": "canceled"}, "succeeded"),
        ("cancel_plan", {"id": "s_1", "status": "canceled", "cancel_at_period_end": False}, "succeeded"),
        ("cancel_plan", {"id": "s_1", "cancelled": False}, "unknown"),
        ("cancel_plan", {"id": "s_1", "status": "planned"}, "unknown"),
        ("issue_refund", REFUND, "succeeded"),
        ("issue_refund", {"refunded": True}, "succeeded"),
        ("issue_refund", {"ok": True, "id": "ch_1", "refunded": False}, "unknown"),
        ("issue_refund", {"data": {"id": "ch_1", "refund_issued": False}}, "unknown"),
        ("new_link", {"link": "/reset/1"}, "succeeded"),
        ("new_link", {"link": None}, "unknown"),
        ("with_failure", {"verdict": "no"}, "failed"),
        ("with_failure", {"status": "wibble"}, "succeeded"),
        ("with_failure", {"status": "pending"}, "unknown"),
        ("with_failure", (200, PAGE, HTML), "unknown"),
        ("with_success", (202, {"status": "queued"}), "succeeded"),
        ("with_success", {"status": "ok"}, "unknown"),
    ],
    ids=str,
)
def test_a_tool_can_say_more(user, far, tool, given, status):
    far.given = given
    assert outcome(user, tool)["status"] == status


@pytest.mark.parametrize(
    ("given", "status"), [({"room": "attic"}, "succeeded"), ({"room": "attic", "free": 0}, "unknown")], ids=str
)
def test_an_answer_may_repeat_what_was_sent(user, far, given, status):
    far.given = given
    assert outcome(user, "move", room="attic")["status"] == status


@pytest.mark.parametrize(
    ("what", "status"), [("false", "unknown"), ("words", "unknown"), ("true", "succeeded"), ("none", "succeeded")]
)
def test_a_python_function_is_judged_alike(user, what, status):
    assert outcome(user, "gives", what=what)["status"] == status


@pytest.mark.parametrize(
    ("tool", "given", "is_cut"),
    [
        ("names", (200, [{"name": "a"}], {"Link": '<http://127.0.0.1/?page=2>; rel="next"'}), True),
        ("names", (200, [{"name": "a"}], {"X-Total-Count": "9"}), True),
        ("names", (200, [{"name": "a"}], {"X-Total-Count": "1"}), False),
        ("wrapped", {"data": [{"name": "a"}], "has_more": True}, True),
        ("wrapped", {"data": [{"name": "a"}], "nextPageToken": "x"}, True),
        ("wrapped", {"data": [{"name": "a"}], "meta": {"total": 2}}, True),
        ("wrapped", {"data": [{"name": "a"}], "total": 5900, "has_more": False, "next": None}, False),
    ],
    ids=str,
)
def test_one_page_of_several_is_said_to_be_a_part(user, far, tool, given, is_cut):
    far.given = given
    assert user.call(tool)["reply"] == "a" + is_cut * "\nThere is more than I can show here."


def test_a_figure_is_made_from_every_row_or_not_at_all(user, far):
    assert user.call("sql_total", last=200)["reply"] == "20100"
    assert user.call("sql_total", last=20_000)["outcome"] == "error"
    far.given = 200, [{"n": 1, "name": "a"}], {"Link": '</?page=2>; rel="next"'}
    assert [user.call(tool)["outcome"] for tool in ("total", "previewed")] == ["error", "error"]


def test_a_chain_goes_on_from_the_first_row_but_not_from_a_part_of_the_rows(user):
    assert user.call("first_of", last=200)["reply"] == "1"
    assert [user.call("count_of", last=last)["outcome"] for last in (50, 200)] == ["ok", "error"]


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        ((404, {"detail": "none"}), "empty"),
        ((404, b"<h1>Not Found</h1>", HTML), "error"),
        ((200, PAGE, HTML), "error"),
        ({"data": None, "errors": [{"message": "x"}]}, "error"),
        ({"data": [], "has_more": True}, "error"),
    ],
    ids=str,
)
def test_only_the_service_itself_can_say_that_there_is_nothing(user, far, given, kind):
    far.given = given
    assert user.call("wrapped")["outcome"] == kind


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("record", {"error": "denied", "request_id": "x1"}),
        ("record", {"error": "denied", "requestId": "x1", "region": "eu"}),
        ("record", {"ok": False, "request_id": "x1"}),
        ("record", {"Success": "false", "order_id": "o1"}),
        ("record", {"status": "error", "message": "boom"}),
        ("record", {"status": "error", "message": "boom", "order_id": "o1"}),
        ("record", {"status": "failed", "reason": "boom", "trace_id": "x1"}),
        ("record", {"status": 503, "title": "Busy", "type": "about:blank"}),
        ("record", {"jsonrpc": "2.0", "id": 1, "error": {"code": -32601}}),
        ("state", {"status": "error", "message": "boom"}),
        ("wrapped", {"status": "error", "data": []}),
        ("wrapped", {"status": "fail", "data": None}),
        ("wrapped", {"data": {"error": "denied", "name": None}}),
    ],
    ids=str,
)
def test_an_error_is_not_read_as_a_record(user, far, tool, given):
    far.given = given
    assert user.call(tool)["outcome"] == "error"


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("record", {"id": "o1", "status": "failed"}),
        ("record", {"id": "o1", "status": "failed", "message": "Card declined", "request_id": "x1"}),
        ("record", {"order": "o1", "status": "failed", "total": 5}),
        ("record", {"id": "j1", "status": "failed", "error": "Disk full"}),
        ("record", {"id": "d1", "status": "error"}),
        ("record", {"id": "t1", "success": False, "amount": 5}),
        ("record", {"name": "Al", "failed_logins": 3}),
        ("record", {"name": "Al", "error": None, "ok": True}),
        ("record", {"status": "expired"}),
        ("state", {"status": "failed", "reason": "Card declined"}),
        ("profile", {"plan": "gold", "home": {"city": "Oslo"}, "error": "Card declined"}),
        ("wrapped", {"id": "o1", "status": "failed", "data": [{"name": "a"}]}),
    ],
    ids=str,
)
def test_a_record_may_tell_of_a_failure_of_its_own(user, far, tool, given):
    far.given = given
    assert user.call(tool)["outcome"] == "ok"


def test_only_what_the_reply_names_is_kept(user, far):
    far.given = {"plan": "gold", "risk": "high", "home": {"city": "Oslo", "alarm": "1234"}}
    assert user.call("profile")["rows"] == [{"plan": "gold", "home": {"city": "Oslo"}}]
    assert user.call("everything")["rows"] == [{"name": "Al"}]


def test_a_templates_error_does_not_quote_the_value(user, caplog):
    assert user.call("born")["outcome"] == "error"
    assert "pin | date" in caplog.text and "9911" not in caplog.text


@pytest.mark.parametrize(
    ("body", "encoding", "kind"),
    [
        (gzip.compress(b'{"name": "a"}'), "gzip", "ok"),
        (gzip.compress(b'{"name": "' + b"a" * 5_000_000 + b'"}'), "gzip", "error"),
        (b"\x28\xb5\x2f\xfd", "zstd", "error"),
        (b'{"name":' * 60 + b"1" + b"}" * 60, "identity", "error"),
    ],
    ids=["packed", "huge", "not asked for", "deep"],
)
def test_an_answer_past_a_limit_fails_the_call(user, far, body, encoding, kind):
    far.given = 200, body, {"Content-Encoding": encoding}
    assert user.call("names")["outcome"] == kind


def test_an_endless_result_is_cut(user):
    assert user.call("endless")["reply"].endswith("49\nThere is more than I can show here.")


def test_a_process_that_writes_an_endless_line_is_ended():
    endless = "print('first')\nwhile True: print(end='x' * 1000)"
    run = [sys.executable, short_lines.__file__, "5000", sys.executable, "-c", endless]
    assert subprocess.run(run, capture_output=True, timeout=60, check=False).stdout == b"first\n"
