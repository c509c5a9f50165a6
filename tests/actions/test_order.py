"""What has waited longest can be read first, and is worked on first."""

import time

from supervisor.actions import worker
from supervisor.journal.delivery import WEBHOOK, Delivery, due_for
from supervisor.journal.webhook import Webhook
from supervisor.store import Index
from supervisor.store.ids import new_id, stamp
from tests.support.servers import MockService


def test_staff_page_through_the_queue_from_its_oldest(open_till, backend):
    till = open_till(backend)
    asked = [till.buyer().ask("in_sql")["id"] for _ in range(3)]
    first = till.admin.get("/admin/actions?status=pending&order=oldest&limit=2").json()
    rest = till.admin.get(f"/admin/actions?status=pending&order=oldest&limit=2&cursor={first['next']}").json()
    assert ([action["id"] for action in first["items"] + rest["items"]], rest["next"]) == (asked, None)
    assert [action["id"] for action in till.admin.get("/admin/actions").json()["items"]] == asked[::-1]
    assert till.admin.get("/admin/actions?order=sideways").status_code == 422


def test_recovery_with_room_for_one_takes_the_longest_due(open_till, monkeypatch):
    till = open_till()
    actions = [till.buyer().ask("in_sql") for _ in range(3)]
    for action, late in zip(actions, (10, 30, 20), strict=True):
        left = till.stored(action).changed(status="running", decided_by="x", due=time.time() - late)
        till.run(till.services.records.update, left)
    monkeypatch.setattr(worker, "MAX_RECOVERING", 1)
    till.recover()
    assert [till.stored(action).status for action in actions] == ["running", "succeeded", "running"]


def test_the_webhook_gets_its_backlog_first_though_expired_news_is_still_listed(open_till, monkeypatch):
    monkeypatch.setattr(Webhook, "at_once", 1)
    with MockService() as receiver:
        till = open_till(webhook_url=receiver.url, webhook_secret="w" * 32)
        began = time.time() - 100
        expired = [Index(due_for(WEBHOOK), stamp(began - 1) + new_id()) for _ in range(20)]
        news = [
            Delivery(destination=WEBHOOK, user="u", type="test", data={"n": n}, due=began + n)
            for n in [*range(30), 3600]
        ]
        till.run(till.services.records.save, *expired, *news)
        till.run(till.services.outbox.send_due)
    sent = [request.json["data"]["n"] for request in receiver.received]
    assert sent == list(range(30))
