"""A time of day from its fields.

`hour` and `minute` name it, less `minutes_to`. A part of the day runs from the hour `earliest` to before `latest`,
over 24 for the night. With none, it is on the 24-hour clock from the hour `plain_from` up, and else unclear.
`vague` marks a part of the day that stands alone, and `midnight` a time that may belong to either of two days.
"""

from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

from supervisor.understanding.quantities.fields import Fields, Unclear

HOUR, HALF_DAY, DAY = 60, 12 * 60, 24 * 60
Part = tuple[int, int]
"""Of the day, in minutes."""


def parts_of(fields: Fields) -> list[Part]:
    hours = zip(fields.numbers("earliest"), fields.numbers("latest"), strict=False)
    return [(int(earliest) * HOUR, int(latest) * HOUR) for earliest, latest in hours]


def minutes_of(fields: Fields, parts: list[Part]) -> int:
    """Since the day began. A day or more for the night that follows it."""
    hour, minute, less = fields.whole("hour"), fields.whole("minute"), fields.whole("minutes_to")
    if "hour" not in fields or hour > 24 or max(minute, less) > 59 or (hour == 24 and minute):
        raise Unclear
    said = hour * HOUR + minute - less
    if not parts:
        if "plain_from" not in fields or (hour and said < min(fields.numbers("plain_from")) * HOUR):
            raise Unclear
        return said % DAY + DAY * (hour == 24 or "midnight" in fields)
    if less and hour == 12 and any(end - start == HALF_DAY for start, end in parts):
        raise Unclear  # "ten to 12 pm" is before noon, or before midnight
    step = HALF_DAY if 1 <= hour <= 12 else DAY
    options = [option for option in range(said % step, DAY, step) if all(within(option, part) for part in parts)]
    if len(options) != 1:
        raise Unclear
    return options[0] + DAY * any(options[0] < start for start, _ in parts)


def within(minutes: int, part: Part) -> bool:
    return (minutes - part[0]) % DAY < part[1] - part[0]


def on_the_clock(minutes: int) -> time:
    return time(*divmod(minutes % DAY, HOUR))


def in_zone(day: date, at: time, zone: ZoneInfo) -> datetime | None:
    """None for a time that the zone skips or repeats."""
    moment = datetime.combine(day, at, zone)
    return moment if moment.replace(fold=0).utcoffset() == moment.replace(fold=1).utcoffset() else None


def moment_of(fields: Fields, now: datetime, zone: ZoneInfo) -> datetime | None:
    """`count` times `step_minutes` from now; or a day and a time, `utc_hour` and `utc_minute` east or `west`."""
    if "hour" not in fields:
        later = now.astimezone(UTC) + timedelta(minutes=fields.steps("step_minutes"))
        return later.astimezone(zone).replace(second=0, microsecond=0)
    day = date(fields.whole("year"), fields.whole("month"), fields.whole("day"))
    at = time(fields.whole("hour"), fields.whole("minute"))
    if "utc_hour" not in fields:
        return in_zone(day, at, zone)
    offset = timedelta(hours=fields.whole("utc_hour"), minutes=fields.whole("utc_minute"))
    return datetime.combine(day, at, timezone(-offset if "west" in fields else offset)).astimezone(zone)
