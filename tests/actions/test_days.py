"""Daily counters follow the workspace's time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from supervisor.store import daily


@pytest.fixture
def count(till, monkeypatch, request):
    store = till.services.records.store

    def one(at, zone):
        monkeypatch.setattr(daily, "now", lambda: datetime.fromisoformat(at))
        add = till.run(daily.Today(store, ZoneInfo(zone)).add, "test", request.node.name, 1, 2)
        return till.run(store.commit, add)

    return one


def test_the_day_ends_at_local_midnight(count):
    times = ["2030-01-01T23:00Z", "2030-01-02T01:00Z", "2030-01-02T14:59Z", "2030-01-02T15:00Z"]
    assert [count(at, "Asia/Seoul") for at in times] == [True, True, False, True]


@pytest.mark.parametrize("zone", ["Asia/Seoul", "America/Los_Angeles"])
@pytest.mark.parametrize("hour", ["01", "20"])
def test_setting_a_zone_keeps_what_was_counted_in_utc(count, zone, hour):
    assert [count(f"2030-01-01T{hour}:00Z", each) for each in ("UTC", zone, zone)] == [True, True, False]


def test_a_day_on_which_the_clocks_change_is_shorter(monkeypatch):
    monkeypatch.setattr(daily, "now", lambda: datetime.fromisoformat("2030-03-30T23:00Z"))
    assert daily.Today(None, ZoneInfo("Europe/Berlin")).seconds_left == 23 * 3600
