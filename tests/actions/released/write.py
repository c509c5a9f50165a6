"""How the dumps beside this file were made. Never write them anew: add a folder for a later release.

git archive 7d7f67c | tar -xC RELEASED && cd RELEASED && PYTHONPATH=. python -P THIS_FILE
"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import supervisor
from supervisor.app import build
from supervisor.settings import Settings
from tests.actions.payments import Payments, pay_and_hang_up
from tests.actions.tills import Till
from tests.support.servers import SECRET

HERE, CENTURY = Path(__file__).parent, 36_500
LISTS = ["actions", "calls", "tickets", "review", "review?labelled=true", "conversations"]


def use(till):
    """Gives the ids and tokens that the tests go on with, and what the API served."""
    me, actions = till.buyer(), {}

    def ask(name, tool, dollars):
        till.sql("INSERT INTO purchases VALUES (:id, :user, 50000)", id=f"PUR-{len(actions) + 1}", user=me.id)
        me.conversation, me.purchase = None, f"PUR-{len(actions) + 1}"
        actions[name] = me.ask(tool, dollars)
        return actions[name]

    me.confirm(ask("succeeded", "in_sql", 10)).raise_for_status()
    till.decide("reject", ask("rejected", "in_sql", 200), reason="No receipt").raise_for_status()
    ask("unknown", "unkeyed", 10)
    till.payments.script[me.purchase].append(pay_and_hang_up)
    me.confirm(actions["unknown"])
    for tool in ("in_sql", "keyed", "unkeyed"):
        ask(f"{tool} for the customer", tool, 10)
        ask(f"{tool} for staff", tool, 150)
    for tool, message in [("by_mail", "Mail the receipt of PUR-1"), ("by_mcp", "Close my account")]:
        actions[tool] = till.person(me.id).propose(message, agent=tool)
    actions["in_python"] = till.person(me.id).propose("Ring the bell", agent="in_python")

    handed = till.person(me.id)
    turns = [handed.say(message)["turn_id"] for message in ("hello", "I want to talk to a person")]
    for turn in turns:
        handed.post(f"/turns/{turn}/feedback", {"thumb": "down"}).raise_for_status()
    till.admin.post(f"/admin/review/{turns[0]}/label", {"agent": "in_sql", "tool": "in_sql"}).raise_for_status()
    till.admin.post(f"/admin/tickets/{handed.conversation}/messages", {"text": "Here I am"}).raise_for_status()
    keyed = {"message": "Refund $10 of PUR-4", "agent": "in_sql"}
    replay = {"body": keyed, "reply": me.post("/chat", keyed, {"Idempotency-Key": "k"}).json()}
    till.guest().say("hello")

    paths = [*LISTS, f"tickets/{handed.conversation}", f"conversations/{handed.conversation}"]
    served = {path: till.admin.get(f"/admin/{path}").raise_for_status().json() for path in paths}
    return {"user": me.id, "conversation": handed.conversation, "actions": actions, "replay": replay, "served": served}


def main():
    assert Path(supervisor.__file__).is_relative_to(Path.cwd()) and not Path(".git").exists()
    with Payments() as payments, tempfile.TemporaryDirectory() as data:
        os.environ.update(payments.environment)
        settings = Settings(
            workspace=HERE / "workspace",
            data_dir=data,
            jwt_secret=SECRET,
            rate_limit=0,
            retention_days=CENTURY,
            action_ttl_seconds=CENTURY * 86_400,
            webhook_url=payments.url,  # nothing is sent: the till runs no background work
            webhook_secret="w" * 32,
        )
        with Till(settings, build(settings), payments) as till:
            (HERE / "seen.json").write_text(json.dumps(use(till)) + "\n")
        for name in ("store", "till"):
            with closing(sqlite3.connect(Path(data, f"{name}.db"))) as database:
                if name == "store":  # the only edit: nothing expires, and the server that wrote it is gone
                    database.execute("DELETE FROM entries WHERE key = 'fleet:live' OR key LIKE 'lease:%'")
                    database.executescript("UPDATE entries SET expires = 1e12; UPDATE members SET expires = 1e12")
                (HERE / f"{name}.sql").write_text("\n".join(database.iterdump()) + "\n")


if __name__ == "__main__":
    main()
