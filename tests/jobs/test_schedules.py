from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from supervisor.workspace.schedules import Schedule

BERLIN = ZoneInfo("Europe/Berlin")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def served(line, start, hours):
    """The times that a scheduler would run, if it looked every five minutes."""
    schedule, mark, times = Schedule.read(line, BERLIN), utc(start), []
    for step in range(hours * 12):
        if due := schedule.latest(mark, utc(start) + timedelta(minutes=5 * step, seconds=1)):
            times.append((mark := due).astimezone(BERLIN).strftime("%d %H:%M%z"))
    return times


@pytest.mark.parametrize(
    "line, start, hours, times",
    [
        ("30 2 * * *", "2030-03-30T12:00", 48, ["31 03:00+0200", "01 02:30+0200"]),
        ("0,30 2,3 * * *", "2030-03-30T12:00", 24, ["31 03:00+0200", "31 03:30+0200"]),
        ("30 2 * * *", "2030-10-26T12:00", 48, ["27 02:30+0200", "28 02:30+0100"]),
        ("30 2 * * *", "2030-10-27T01:10", 25, ["28 02:30+0100"]),
        ("@hourly", "2030-10-26T23:30", 3, ["27 02:00+0200", "27 02:00+0100", "27 03:00+0100"]),
    ],
)
def test_a_change_of_the_clocks_neither_drops_nor_repeats_a_time(line, start, hours, times):
    assert served(line, start, hours) == times


@pytest.mark.parametrize("line, latest", [("* * * * *", "2030-06-01T12:00"), ("0 9 1 jan *", "2030-01-01T08:00")])
def test_the_latest_time_after_a_long_gap(line, latest):
    assert Schedule.read(line, BERLIN).latest(utc("2020-01-01"), utc("2030-06-01T12:00:30")) == utc(latest)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("0 25 * * *", "bad hour"),
        ("0 2 30 2 *", "bad day-of-month"),
        ("0 2 1 * mon#9", "bad day-of-week"),
        ("0 0 2 * * ?", "has 6 fields"),
        ("nightly", "has 1 field"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        Schedule.read(line, BERLIN)
