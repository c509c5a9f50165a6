"""The sample shop's rules, its e-mail, and the documented grants."""

import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from sqlalchemy import text

from supervisor.errors import SetupError, ToolFailed
from supervisor.runners.seeding import seed_databases
from supervisor.settings import Settings
from tests.actions.tills import code_of
from tests.support.servers import free_port

DOCUMENTED_SQL = "".join(
    re.findall(r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs/actions.md").read_text(), re.S)
)


@pytest.mark.parametrize("message", ["I want a refund for {}", "I'd like to send back {}"])
@pytest.mark.parametrize(("days", "proposed"), [(30, 1), (31, 0)])
def test_refunds_and_returns_end_after_thirty_days(any_shop, message, days, proposed):
    me, delivered = any_shop.shopper(), datetime.now(UTC).date() - timedelta(days)
    any_shop.sql(f"UPDATE orders SET delivered_on = '{delivered}' WHERE id = :id", id=me.lamp)
    turn = me.say(message.format(me.lamp))
    assert len(turn["actions"]) == proposed
    assert proposed or "30 days" in turn["reply"]


def test_staff_must_confirm_once_an_orders_refunds_total_over_a_hundred_dollars(any_shop):
    me = any_shop.shopper()
    sixty, seventy = (me.propose(f"Refund ${dollars} of {me.espresso}") for dollars in (60, 70))
    assert [code_of(me.confirm(action)) for action in (sixty, seventy)] == [(200, "succeeded"), (409, "stale")]
    me.confirm(me.propose(f"Refund $40 of {me.espresso}"))
    assert me.propose(f"Refund $0.01 of {me.espresso}")["needs_staff"]
    assert me.say(f"Refund $380.01 of {me.espresso}")["actions"] == []
    assert any_shop.refunds(me.espresso) == [6000, 4000]


def test_won_has_no_decimals_and_its_own_threshold(any_shop):
    me = any_shop.shopper()
    any_shop.sql("UPDATE orders SET currency = 'KRW', total_minor = 480000 WHERE id = :id", id=me.espresso)
    assert me.say(f"Refund $10 of {me.espresso}")["actions"] == []
    assert me.propose(f"{me.espresso} 100,001원 환불해 주세요")["needs_staff"]
    action = me.propose(f"{me.espresso} 100,000원 환불해 주세요")
    assert "₩100,000" in action["summary"]
    assert (me.confirm(action).status_code, any_shop.refunds(me.espresso)) == (200, [100_000])


def invoice(desk):
    me = desk.shopper()
    action = me.propose(f"Please email me the invoice for {me.lamp}")
    return me, action, [code_of(me.confirm(action))[1] for _ in range(2)]


def test_without_smtp_an_invoice_is_a_file(shop):
    me, action, outcomes = invoice(shop)
    mail = message_from_bytes((shop.settings.data_dir / f"mail/{action['id']}.eml").read_bytes(), policy=policy.default)
    assert (outcomes, mail["To"]) == (["succeeded"] * 2, f"{me.id}@example.com")
    assert "$42.50" in mail.get_content()


@pytest.mark.parametrize(("answer", "outcome"), [("250 OK", "succeeded"), ("554 No", "failed"), (None, "unknown")])
def test_an_invoice_goes_to_the_mail_server_once(open_desk, answer, outcome):
    received = []

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):
            received.append(envelope)
            return answer or server.transport.abort() or "250 never sent"

    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    try:
        me, action, outcomes = invoice(open_desk(smtp_url=f"smtp://127.0.0.1:{server.port}"))
    finally:
        server.stop()
    assert (outcomes, [envelope.rcpt_tos for envelope in received]) == ([outcome] * 2, [[f"{me.id}@example.com"]])
    assert action["id"].encode() in received[0].content


def test_the_documented_tables_and_grants_serve_every_action(open_desk, postgres, sample):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    seed_databases(sample.workspace, Settings(database_url=url))
    postgres.run(f"CREATE ROLE support_reads LOGIN; CREATE ROLE support_actions LOGIN; {DOCUMENTED_SQL}", name)
    urls = {
        "database_url": postgres.url(name, "support_reads"),
        "action_database_url": postgres.url(name, "support_actions"),
    }
    me = open_desk(**urls).shopper()
    for message in (
        f"Change the address of {me.backpack} to 7 Elm Row, Bath",
        f"Cancel {me.backpack}",
        f"{me.lamp} came crushed, I want to report it",
        f"I'd like to send back {me.espresso}",
        f"Refund $7.25 of {me.lamp}",
    ):
        assert code_of(me.confirm(me.propose(message))) == (200, "succeeded"), message
    for grant in ("DELETE ON supervisor_holds", "INSERT ON supervisor_holds", "INSERT ON supervisor_ledger"):
        postgres.run(f"REVOKE {grant} FROM support_actions", name)
        with pytest.raises(SetupError, match=r"permission denied.*docs/actions\.md"):
            open_desk(**urls)
        postgres.run(f"GRANT {grant} TO support_actions", name)


def test_the_connection_for_reads_cannot_write_even_on_an_account_that_can(any_shop):
    database = any_shop.services.gate.runners.databases["main"]
    for _ in range(2):  # a new connection, and one back from the pool
        with pytest.raises(ToolFailed, match=r"read-?only"):
            any_shop.run(database.read, lambda connection: connection.execute(text("DELETE FROM refunds")))
