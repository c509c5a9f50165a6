"""How postgres/ was made: a ledger in PostgreSQL, and the store that goes with it. Never write them anew.

git archive 7d7f67c | tar -xC RELEASED && cd RELEASED && PYTHONPATH=. python -P THIS_FILE
"""

import json
import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import supervisor
from supervisor.app import build
from supervisor.settings import Settings
from tests.actions.mishaps import confirming
from tests.actions.payments import Payments, pay_and_hang_up
from tests.actions.tills import Till
from tests.support.servers import SECRET, PostgresServer, postgres_programs

HERE, CENTURY = Path(__file__).parent, 36_500
ASKED = {
    "succeeded": ("in_sql", 10),
    "unknown": ("unkeyed", 10),
    "running": ("keyed", 10),
    "for the customer": ("keyed", 10),
    "for staff": ("in_sql", 150),
}


def use(till):
    actions = {}
    for name, (tool, dollars) in ASKED.items():
        me = till.buyer()
        me.purchase = f"PUR-{901 + len(actions)}"  # the mock provider is shared, and no test's buyer has these
        till.sql("INSERT INTO purchases VALUES (:id, :user, 50000)", id=me.purchase, user=me.id)
        actions[name] = me.ask(tool, dollars) | {"user": me.id, "purchase": me.purchase}
        if not name.startswith("for"):
            till.payments.script[me.purchase].append(pay_and_hang_up)
            till.run(confirming(till, me, actions[name]))
            till.run(till.services.decisions.worker.tasks.drain, 60)
            assert till.stored(actions[name]).status == name
    return actions


def main():
    assert Path(supervisor.__file__).is_relative_to(Path.cwd()) and not Path(".git").exists()
    (folder := HERE / "postgres").mkdir()
    with Payments() as payments, PostgresServer() as server, tempfile.TemporaryDirectory() as data:
        os.environ.update(payments.environment)
        url = server.new_database()
        server.run((HERE / "workspace/schema.sql").read_text(), url.rpartition("/")[2])
        lasting = {"retention_days": CENTURY, "action_ttl_seconds": CENTURY * 86_400}
        settings = Settings(workspace=HERE / "workspace", data_dir=data, database_url=url, jwt_secret=SECRET, **lasting)
        with Till(settings, build(settings), payments) as till:
            (folder / "seen.json").write_text(json.dumps(use(till)) + "\n")
        dump = subprocess.check_output([postgres_programs() / "pg_dump", "--inserts", "--no-owner", url], text=True)
        # Without what only psql, or only this version of the server, understands.
        lines = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\", "SET ", "SELECT "))]
        (folder / "till.sql").write_text("\n".join(lines) + "\n")
        with closing(sqlite3.connect(Path(data, "store.db"))) as store:
            store.execute("DELETE FROM entries WHERE key = 'fleet:live' OR key LIKE 'lease:%'")
            store.executescript("UPDATE entries SET expires = 1e12; UPDATE members SET expires = 1e12")
            (folder / "store.sql").write_text("\n".join(store.iterdump()) + "\n")


if __name__ == "__main__":
    main()
