import threading
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest

from tests.support.servers import MockService, free_port
from tests.support.workspaces import client_with, with_tools

SECRET = "for-the-receiver-" + "0" * 32
TOOLS = {
    "get_loan": """
        access: own
        parameters: {loan: The loan, note: {required: false}}
        http:
          url: ${API}/loans/{{ loan }}/state
          headers: {X-Key: "key ${API_KEY}", X-User: "{{ user_id }}"}
          query: {note: "{{ note }}"}
          rows: data
        fields: [state, items]
        reply: "{{ loan }} is {{ state }}: {{ rows[0].items }}"
        empty: No {{ loan }}.
        """,
    "my_loans": """
        access: own
        http:
          url: ${API}/loans
          query: {email: "{{ email }}"}
          as_user: {audience: loans, secret: "${API_SECRET}"}
        """,
    "score": """
        access: public
        parameters: {text: Any text, top: {type: integer, required: false}}
        http:
          method: post
          read: true
          url: ${SCORING}
          query: {version: 2}
          json: {inputs: ["{{ text }}", "${API_KEY}"], top: "{{ top }}", model: null}
        """,
    "renew": """
        access: own
        parameters: {loan: The loan}
        action:
          preview: get_loan
          refuse: {if: state != 'open', say: "It is {{ state }}."}
          summary: Renew {{ loan }}
          then: INSERT INTO renewals VALUES (:loan, :result_reference)
        http: {method: POST, url: "${API}/loans/{{ loan }}/renewals"}
        reply: Renewed, as {{ result.reference }}.
        """,
    "slow": "access: public\ntimeout_seconds: 0.05\nhttp: ${API}/slow",
    "offline": "access: signed_in\naction:\nhttp: {method: DELETE, url: '${NOWHERE}/x'}",
}
CONFIG = "claims: [email]\ndatabases: {main: {seed: seed.sql}}"


@pytest.fixture(scope="module")
def far_side():
    with MockService() as service:
        yield service


@pytest.fixture(scope="module")
def client(far_side, tmp_path_factory):
    seed = {"seed.sql": "CREATE TABLE renewals (loan TEXT, reference TEXT);"}
    folder = with_tools(tmp_path_factory.mktemp("http"), TOOLS, CONFIG, **seed)
    urls = {"API": f"{far_side.url}/", "SCORING": f"{far_side.url}/score/?tenant=7"}
    nowhere = f"http://127.0.0.1:{free_port()}"
    with client_with(folder, **urls, NOWHERE=nowhere, API_KEY="k{{1}}\n", API_SECRET=SECRET) as client:
        yield client


@pytest.fixture
def api(far_side):
    def answer(request):
        if request.method == "POST":
            return far_side.posted
        return {"data": {"state": far_side.state, "items": "2 books", "request_id": len(far_side.received)}}

    far_side.answer, far_side.received, far_side.state, far_side.posted = answer, [], "open", {"reference": "R1"}
    return far_side


@pytest.fixture
def user(client, request):
    return client.user(request.node.name, claims={"email": "u@example.com"})


def posts(api):
    return [request for request in api.received if request.method == "POST"]


def test_a_read_calls_as_the_service_and_keeps_only_its_fields(client, api):
    result = client.user("u1").call("get_loan", loan="L1")
    assert (result["reply"], result["rows"]) == ("L1 is open: 2 books", [{"state": "open", "items": "2 books"}])
    (request,) = api.received
    assert (request.path, request.headers["x-key"], request.headers["x-user"]) == (
        "/loans/L1/state",
        "key k{{1}}",
        "u1",
    )


@pytest.mark.parametrize(
    ("loan", "sent"),
    [("a b?c=d#e", "a%20b%3Fc%3Dd%23e"), ("%2e%2e", "%252e%252e"), ("@other:1", "%40other%3A1"), ("책", "%EC%B1%85")],
)
def test_an_argument_fills_one_path_segment(user, api, loan, sent):
    user.call("get_loan", loan=loan)
    assert [request.path for request in api.received] == [f"/loans/{sent}/state"]


@pytest.mark.parametrize("loan", ["..", ".", "../admin", "L1/renewals", "L1\\renewals", "//other"])
def test_an_argument_that_could_reach_another_path_is_never_sent(user, api, loan):
    assert user.call("get_loan", loan=loan)["outcome"] == "error"
    assert api.received == []


def test_an_argument_stays_text(user, api):
    note = "${API_KEY} {{ 1 + 1 }} &admin=1"
    user.call("get_loan", loan="L1", note=note)
    assert parse_qs(urlsplit(api.received[0].path).query) == {"note": [note]}


def test_a_model_endpoint_is_a_post_that_reads(user, api):
    api.posted = [{"label": "happy"}]
    assert user.call("score", text="great")["reply"] == "label: happy"
    user.call("score", text="great", top=3)
    assert api.received[0].path == "/score/?tenant=7&version=2"
    assert api.received[0].json == {"inputs": ["great", "k{{1}}"], "model": None}
    assert api.received[1].json["top"] == 3


def test_as_user_sends_a_short_lived_assertion_for_that_audience(client, api):
    client.user("u1", roles=["gold"], claims={"email": "u@example.com"}).call("my_loans")
    token = api.received[0].headers["authorization"].removeprefix("Bearer ")
    claims = jwt.decode(token, SECRET, ["HS256"], audience="loans")
    assert (claims["sub"], claims["roles"], claims["email"]) == ("u1", ["gold"], "u@example.com")
    assert claims["exp"] - claims["iat"] == 60


def test_a_claim_that_the_token_lacks_does_not_turn_into_an_unfiltered_query(client, api):
    assert client.user("no-email").call("my_loans")["outcome"] == "error"
    assert api.received == []


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ((404, {}), "empty"),
        ({"data": None}, "empty"),
        ((500, {"detail": "private"}), "error"),
        ((302, {}), "error"),
        ({"other": "private"}, "error"),
        ({"data": "private" * 200_000}, "error"),
        (MockService.HANG_UP, "error"),
    ],
    ids=["404", "null", "500", "redirect", "no such rows", "too large", "hang up"],
)
def test_a_read_that_gets_no_result(user, api, answer, outcome):
    api.answer = lambda request: answer
    result = user.call("get_loan", loan="L1")
    assert result["outcome"] == outcome
    assert "private" not in result["reply"]


def test_an_action_waits_for_confirmation_calls_once_and_is_recorded(client, user, api):
    action = user.call("renew", loan="L2")["action"]
    assert (action["summary"], posts(api)) == ("Renew L2", [])
    assert user.confirm(action)["result"]["message"] == "Renewed, as R1."
    assert user.confirm(action)["status"] == "succeeded"
    assert [request.headers["idempotency-key"] for request in posts(api)] == [action["id"]]
    assert client.sql("SELECT reference FROM renewals WHERE loan = 'L2'") == [{"reference": "R1"}]


def test_a_preview_over_http_refuses_and_is_read_again(user, api):
    action = user.call("renew", loan="L3")["action"]
    api.state = "closed"
    assert user.call("renew", loan="L3")["reply"] == "It is closed."
    assert (user.confirm(action)["status"], posts(api)) == ("stale", [])


@pytest.mark.parametrize(
    ("answer", "status"),
    [((402, {}), "failed"), ((500, {}), "unknown"), (MockService.HANG_UP, "unknown"), ({}, "unknown")],
    ids=["refused", "500", "hang up", "no reference"],
)
def test_an_action_without_a_clear_success_records_nothing(client, user, api, answer, status):
    api.posted = answer
    assert user.confirm(user.call("renew", loan="L4")["action"])["status"] == status
    assert len(posts(api)) == 1
    assert client.sql("SELECT * FROM renewals WHERE loan = 'L4'") == []


def test_an_action_that_reaches_no_one_has_failed(user):
    assert user.confirm(user.call("offline")["action"])["status"] == "failed"


def test_a_read_ends_at_its_own_time_limit(user, api):
    release = threading.Event()
    api.answer = lambda request: release.wait(30)
    assert user.call("slow")["outcome"] == "error"
    release.set()
