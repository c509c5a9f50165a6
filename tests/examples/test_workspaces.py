"""The workspaces under examples/, and the smallest one that the format promises."""

import runpy

import pytest

from supervisor.checks import findings_in
from supervisor.settings import Settings
from supervisor.testing import Client
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import sample_folder
from tests.support.desk import write_files
from tests.support.servers import MockService
from tests.support.workspaces import ROOT, client_with, serving, small_northwind, with_tools

EXAMPLES = ROOT / "examples"


def assert_sound(folder, encoder, tmp_path):
    assert findings_in(load_workspace(folder), Settings(data_dir=tmp_path / "unused"), encoder) == []


def test_northwind_looks_up_and_changes_a_copy(tmp_path, encoder):
    original = small_northwind(tmp_path)
    before = original.read_bytes()
    with client_with(EXAMPLES / "northwind", NORTHWIND_SQLITE=original) as client:
        assert_sound(EXAMPLES / "northwind", encoder, tmp_path)
        customer = client.user("ERNSH")
        assert "goes with Federal Shipping" in customer.say("Where is order 11008?")["reply"]
        assert customer.say("Send order 11008 with Speedy Express instead")["status"] == "needs_confirmation"
        assert customer.say("yes")["reply"] == "Order 11008 will go with Speedy Express."
        assert client.sql("SELECT ShipVia FROM Orders WHERE OrderID = 11008") == [{"ShipVia": 1}]
        assert "already left" in customer.call("change_shipper", order_id=10001, shipper="Speedy Express")["reply"]
        assert customer.call("change_shipper", order_id=10002, shipper="Speedy Express")["outcome"] == "empty"
        assert client.guest().say("Do you have Chai in stock?")["reply"].startswith("Chai costs $7.50")
    assert original.read_bytes() == before


def test_the_internal_desk_routes_to_remote_agents_by_role(tmp_path, encoder):
    with serving(runpy.run_path(EXAMPLES / "internal-desk/stand_ins.py")["app"]) as url:
        variables = {}
        for name in ("HR", "FINANCE", "LEGAL"):
            variables |= {f"{name}_AGENT_URL": f"{url}/{name.lower()}/v1", f"{name}_AGENT_SECRET": name * 16}
        with client_with(EXAMPLES / "internal-desk", **variables) as client:
            assert_sound(EXAMPLES / "internal-desk", encoder, tmp_path)

            def reply(message, *roles):
                return client.user("e1", roles=roles).say(message)["reply"]

            assert reply("How many days of leave do I have?") == "The hr stand-in got 1 message(s) from e1."
            assert reply("how much budget does my team have left", "manager").startswith("The finance stand-in")
            assert reply("Could you review this contract for me?", "legal").startswith("The legal stand-in")
            assert "isn't available" in reply("how much budget does my team have left")
            manager = client.user("e2", roles=["manager"])
            assert manager.say("남은 연차랑 팀 예산 알려줘")["reply"].count("got 1 message(s)") == 2
            assert manager.say("작년에는요?")["reply"].count("got 3 message(s)") == 2


@pytest.fixture(scope="module")
def payments():
    provider = runpy.run_path(EXAMPLES / "payments/provider.py")
    with (
        serving(provider["app"]) as url,
        client_with(EXAMPLES / "payments", PAYMENTS_URL=url, PAYMENTS_KEY="k") as client,
    ):
        yield client, provider["refunds"]


def test_a_refund_goes_through_the_provider_and_is_recorded_afterwards(payments, encoder, tmp_path):
    client, at_provider = payments
    assert_sound(EXAMPLES / "payments", encoder, tmp_path)
    customer = client.user("u1")
    (action,) = customer.say("Refund $10 of PAY-1001")["actions"]
    assert action["id"] not in at_provider
    reply, made = customer.say("yes")["reply"], at_provider[action["id"]]
    assert (made["charge"], made["amount"], made["id"] in reply) == ("ch_a1", 1000, True)
    assert client.sql("SELECT provider_id FROM refunds WHERE payment_id = 'PAY-1001'") == [{"provider_id": made["id"]}]
    assert customer.call("refund_payment", payment_id="PAY-1001", amount=20)["reply"] == "I can refund at most $19.00."


def test_the_refund_of_a_bank_debit_is_on_its_way(payments):
    customer = payments[0].user("u1")
    assert customer.confirm(customer.call("refund_payment", payment_id="PAY-1004")["action"])["status"] == "settling"


def test_a_large_refund_waits_for_staff(payments):
    client, at_provider = payments
    action = client.user("u1").call("refund_payment", payment_id="PAY-1002")["action"]
    assert (client.user("u1").confirm(action)["approver"], action["id"] in at_provider) == ("admin", False)
    assert client.user("s1", roles=["approver"]).confirm(action)["status"] == "succeeded"
    assert at_provider[action["id"]]["amount"] == 25000


def test_the_samples_weather_lookup_is_off_until_its_url_is_set(tmp_path):
    assert "get_delivery_weather" not in load_workspace(sample_folder()).tools
    file = "tools/get_delivery_weather.yaml"  # alone, since the whole sample's router would have to be trained again
    with_tools(tmp_path, {}, listed=["get_delivery_weather"], **{file: (sample_folder() / file).read_text("utf-8")})
    weather = MockService(lambda request: {"conditions": "snow", "delay_days": 2})
    with weather, client_with(tmp_path, DELIVERY_WEATHER_URL=f"{weather.url}/now") as client:
        reply = client.user("c1").call("get_delivery_weather", city="St. Paul")["reply"]
    assert reply == "The weather in St. Paul: snow. Deliveries there may be 2 days late."
    assert [request.path for request in weather.received] == ["/now?city=St.+Paul"]


SMALLEST = {
    "supervisor.yaml": "format: 1\nlanguages: [en, ko]\ndatabases: {main: {seed: seed.sql}}\nvalues: {return_days: 30}",
    "seed.sql": """
        CREATE TABLE orders (id, customer_id, total, status);
        INSERT INTO orders VALUES ('ORD-10001', 'c1', 59, 'processing'), ('ORD-10002', 'c1', 24, 'shipped');
        """,
    "agents/orders.yaml": "description: Orders.\ntools: [list_orders, cancel_order]\ninstructions: ...\nexamples: ...",
    "tools/list_orders.yaml": """
        description: Lists.
        access: own
        sql: SELECT * FROM orders WHERE customer_id = :user_id
        """,
    "tools/cancel_order.yaml": """
        description: Cancels a whole order that has not shipped.
        use_when: The customer clearly asks to cancel.
        not_when: The order has arrived (use start_return), or they only ask whether they could.
        access: own              # own | public | a list of roles. Required, for an index too
        parameters:
          order_id: {type: string, description: Order number such as ORD-10293, from: list_orders}
        action:
          confirm: customer      # customer | admin; `admin_if` is a condition on the preview
          resource: order_id     # actions on the same one run one at a time
          preview: SELECT id, total, status FROM orders WHERE id = :order_id AND customer_id = :user_id
          refuse:                # in order; each says why
            - {if: "status != 'processing'", say: {en: "{{ id }} is already {{ status }}.", ko: ...}}
          summary: {en: "Cancel {{ id }} ({{ total | money }})?", ko: ...}
        sql: UPDATE orders SET status = 'cancelled' WHERE id = :order_id AND status = 'processing'
        reply: {en: ..., ko: ...}
        examples: ...
        """,
}


def test_a_tool_with_no_examples_and_a_summary_that_is_a_question(tmp_path):
    with Client(write_files(tmp_path, SMALLEST)) as client:
        customer = client.user("c1")
        assert customer.say("Cancel order ORD-10002")["reply"] == "ORD-10002 is already shipped."
        assert customer.say("Cancel order ORD-10001")["reply"].startswith("Cancel ORD-10001 ($59.00)?\n")
        assert customer.say("no")["reply"].endswith("Cancel ORD-10001 ($59.00).")
        customer.say("Cancel order ORD-10001")
        assert customer.say("yes")["actions"][0]["status"] == "succeeded"
