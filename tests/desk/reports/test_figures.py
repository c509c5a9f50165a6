"""Reports on a bare store: timezones, percentiles, what earlier releases stored, and the CSV's text."""

import csv
import io
import time
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from supervisor.actions.record import Action
from supervisor.conversations.turn import Turn
from supervisor.desk.reports import facts, history
from supervisor.desk.reports.period import Period
from supervisor.desk.reports.report import report_of
from supervisor.desk.reports.sheet import as_csv
from supervisor.desk.search import Search
from supervisor.desk.tally import Counts, Tally
from supervisor.desk.ticket import Ticket
from supervisor.settings import DAY, Settings
from supervisor.store import Put, open_store
from supervisor.store.backfills import fill_listings
from supervisor.store.ids import new_id, stamp
from supervisor.store.records import Records
from tests.actions.test_upgrade import CENTURY, load

INDIA = ZoneInfo("Asia/Kolkata")


@pytest.fixture(params=["embedded", "redis"])
async def records(request, tmp_path):
    url = request.getfixturevalue("redis_server").url if request.param == "redis" else None
    records = Records(open_store(Settings(data_dir=tmp_path, redis_url=url)), 90 * DAY)
    records.sequels.append(facts.facts_of_changes)
    yield records
    await records.store.close()


embedded = pytest.mark.parametrize("records", ["embedded"], indirect=True)


def midnight(zone, days_ago):
    return datetime.now(zone).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days_ago)


def id_at(at):
    return stamp(at.timestamp()) + new_id()[14:]


def turn_at(at, model_calls=0, **fields):
    usage = dict.fromkeys(["tool_calls", "input_tokens", "output_tokens", "usd", "seconds"], 0)
    given = {"id": id_at(at), "conversation_id": id_at(at), "created_at": at, "user": "u", "language": "en"}
    said = {"message": "?", "reply": "!", "status": "answered", "tool_calls": [], "citations": []}
    route = {"agent": "billing", "tool": None, "confidence": 1, "sure": True}
    return Turn(**given | said | {"routes": [route], "usage": usage | {"model_calls": model_calls}} | fields)


def action_at(at, amount, status="succeeded", **fields):
    given = {"id": id_at(at), "user": "u", "language": "en", "tool": "pay", "database": "main", "resource": "r"}
    times = {"created_at": at, "decided_at": at, "expires_at": at, "approver": "customer", "currency": "EUR"}
    return Action(**given | times | fields, summary="", status=status, amount=amount and Decimal(amount))


async def report(records, days, zone=UTC, tally=None):
    return await report_of(records, tally or Tally(records.store, zone), Period.chosen(zone, days, None, None))


async def test_a_day_ends_at_the_workspaces_midnight(records, monkeypatch):
    monkeypatch.setattr(facts, "ROWS_AT_ONCE", 2)
    tally, edge = Tally(records.store, INDIA), midnight(INDIA, 1)
    for at, amount, calls in [(edge - timedelta(seconds=1), "1.10", 1), (edge, "2.20", 0), (edge, "0.001", 1)]:
        await records.save(turn := turn_at(at, calls), action_at(at, amount))
        tally.count(turn)
    spans = (await report(records, 3, INDIA, tally)).spans
    assert [[str(each.amount) for each in span.money] for span in spans] == [["1.10"], ["2.201"], []]
    assert [(span.turns.served, span.turns.without_model) for span in spans] == [(1, 0), (2, 1), (0, 0)]
    assert [sum(span.conversations.outcomes.values()) for span in spans] == [1, 2, 0]


@pytest.mark.parametrize(("day", "hours"), [(date(2026, 3, 29), 23), (date(2026, 10, 25), 25), (date(2026, 6, 1), 24)])
def test_a_day_on_which_clocks_change_has_all_its_hours(day, hours):
    edges = Period(day, day, ZoneInfo("Europe/Berlin")).edges()
    assert [end - start for start, end in pairwise(edges)] == [3600] * hours


@embedded
async def test_the_median_and_the_90th_percentile(records):
    at = midnight(UTC, 1)
    for minutes in [1, 2, 3, 4, 5, 6, 7, 8, 30, 600, None]:
        ticket = Ticket(id=id_at(at), user="u", subject="", language="en", opened_at=at, reason="failed")
        await records.save(ticket)
        await records.save(ticket.changed(first_answered_at=minutes and at + timedelta(minutes=minutes)))
    total = (await report(records, 2)).total
    assert dict(total.first_answers) == {"answered": 10, "unanswered": 1, "median_seconds": 330, "p90_seconds": 1800}
    assert total.handoffs == {"failed": 11}


@embedded
async def test_only_what_succeeded_moves_money_and_it_does_so_once(records):
    at = midnight(UTC, 1)
    settling = action_at(at, "5.00", "settling", conversations=[id_at(at)])
    others = (action_at(at, "7.00", status) for status in ("pending", "unknown", "failed", "rejected"))
    await records.save(settling, *others, action_at(at, None))
    total = (await report(records, 2)).total
    assert (total.money, total.conversations.outcomes["open"]) == ([], 1)
    for _ in range(2):
        await records.save(settling.changed(status="succeeded"))
    total = (await report(records, 2)).total
    assert ([(each.actions, str(each.amount)) for each in total.money], total.conversations.resolved_share) == (
        [(1, "5.00")],
        1,
    )


@embedded
async def test_an_earlier_releases_counts_show_and_what_it_did_not_count_is_not_zero(records):
    records.retention = 3 * DAY
    counts = {"status:answered": 7, "status:handed_off": 2, "without_model": 6, "handoffs": 2}
    hour = int(midnight(UTC, 5).timestamp()) // 3600
    await records.save(Put(f"tally:{hour}", Counts(counts=counts).model_dump_json()), turn_at(midnight(UTC, 2)))
    before, old, _, _, kept, _, _ = (await report(records, 7)).spans
    assert (old.turns.count, old.turns.without_model, old.handoffs) == (9, 6, {"unknown": 2})
    assert [old.conversations, old.first_answers, old.money, old.thumbs] == [None] * 4
    assert (before.turns, before.handoffs, kept.handoffs, kept.money) == (None, None, {}, [])


async def test_what_the_release_stored_is_counted_and_found(tmp_path, monkeypatch):
    with load("store", tmp_path / "store.db"):
        records = Records(open_store(Settings(data_dir=tmp_path)), CENTURY * DAY)
    monkeypatch.setattr(time, "time", lambda: datetime(2026, 12, 29, 18, tzinfo=UTC).timestamp())
    monkeypatch.setattr(history, "BATCH", 5)
    assert not await history.fill_facts(records, seconds=0)
    assert await history.fill_facts(records)
    day = date(2026, 12, 29)
    total = (await report_of(records, Tally(records.store), Period(day, day, UTC))).total
    assert [tuple(dict(each).values()) for each in total.money] == [("USD", "in_sql", 1, Decimal("10.00"))]
    assert (total.handoffs, total.first_answers.answered, total.turns.count) == ({"unknown": 1}, 1, 16)
    assert (sum(total.conversations.outcomes.values()), total.conversations.outcomes["needed_staff"]) == (15, 5)
    await fill_listings(records)
    (hit,), _ = await Search(records, ()).page("talk person", "", 10, None)
    assert hit.turn.status == "handed_off"
    await records.store.close()


@embedded
async def test_text_stays_text_in_the_csv(records):
    currencies = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "007", "X;=1", 'A,"B"\n=1', "원"]
    await records.save(*(action_at(midnight(UTC, 1), "1E+3", currency=each) for each in currencies))
    content = as_csv(await report(records, 2))
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    money = {row["currency"]: row["value"] for row in rows if (row["span"], row["figure"]) == ("total", "money")}
    written = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'=1", "'007", "X =1", 'A,"B" =1', "원"]
    assert (money, content[:3]) == (dict.fromkeys(written, "1000"), b"\xef\xbb\xbf")
