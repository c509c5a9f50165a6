"""Reads a period's facts and counts into its report."""

import time
from bisect import bisect_right
from collections import Counter
from collections.abc import AsyncIterator
from datetime import datetime
from datetime import time as clock
from decimal import Decimal
from itertools import pairwise

from supervisor.desk.reports.facts import HANDOFFS, KEPT_SECONDS, MONEY, RETRAININGS, STEPS, THUMBS, Fact, read_facts
from supervisor.desk.reports.figures import Report
from supervisor.desk.reports.history import coverage_of, fill_facts
from supervisor.desk.reports.outcomes import Step, outcome_of
from supervisor.desk.reports.period import HOUR, Period
from supervisor.desk.reports.span import UNKNOWN_REASON, Span, figures_of
from supervisor.desk.tally import Hour, Tally
from supervisor.monitoring.metrics import SECONDS
from supervisor.store import Store
from supervisor.store.records import Records

CATCH_UP_SECONDS = 1


async def report_of(records: Records, tally: Tally, period: Period) -> Report:
    is_filled, edges = await fill_facts(records, CATCH_UP_SECONDS), period.edges()
    spans = await _empty_spans(records, period, is_filled=is_filled)

    async def subjects(index: str) -> AsyncIterator[tuple[Span, list[Fact]]]:
        async for facts in _by_subject(records.store, index, edges[0], edges[-1]):
            yield spans[bisect_right(edges, facts[0].at) - 1], facts

    now = time.time()
    async for span, facts in subjects(STEPS):
        span.outcomes[outcome_of((Step(*fact.values) for fact in facts), now)] += 1
    async for span, facts in subjects(HANDOFFS):
        span.reasons[facts[0].values[0] or UNKNOWN_REASON] += 1
        span.waits += sorted(wait for fact in facts if (wait := fact.values[1]) is not None)[:1]
    async for span, facts in subjects(MONEY):
        tool, currency, amount = facts[0].values
        span.amounts.append((currency, tool, Decimal(amount)))
    async for span, facts in subjects(THUMBS):
        span.thumbs[facts[0].values[0]] += 1
    for hour in await tally.hours(edges[0], edges[-1]):
        spans[bisect_right(edges, hour.start.timestamp()) - 1].hours.append(hour)
    return Report(
        timezone=str(period.zone),
        first=period.first,
        last=period.last,
        step=period.step,
        catching_up=not is_filled,
        bounds=list(SECONDS),
        total=figures_of(spans, period.zone),
        spans=[figures_of([span], period.zone) for span in spans],
        retrainings=[datetime.fromtimestamp(facts[0].at, period.zone) async for _, facts in subjects(RETRAININGS)],
    )


async def last_hours(records: Records, tally: Tally, count: int) -> list[Hour]:
    """The tally's, with the handoffs that the tickets tell of."""
    now = time.time()
    hours = await tally.hours(now - count * HOUR, now)
    if not (hours and await fill_facts(records, CATCH_UP_SECONDS)):
        return hours
    start, whole_from = hours[0].start.timestamp(), (await coverage_of(records)).facts_from
    opened = Counter(
        [(facts[0].at - start) // HOUR async for facts in _by_subject(records.store, HANDOFFS, start, now)]
    )
    for hour in hours:
        if hour.start.timestamp() >= whole_from:
            hour.handoffs = opened[(hour.start.timestamp() - start) // HOUR]
    return hours


async def _empty_spans(records: Records, period: Period, *, is_filled: bool) -> list[Span]:
    """A span counts only if nothing of it can have expired."""
    coverage = await coverage_of(records)
    first_day = datetime.combine(datetime.fromtimestamp(coverage.first, period.zone), clock(), period.zone)
    earliest = max(first_day.timestamp(), time.time() - KEPT_SECONDS)
    facts_from, tally_from = max(earliest, coverage.facts_from), max(earliest, coverage.tally_from)
    return [
        Span(start, end, has_facts=is_filled and start >= facts_from, has_tally=start >= tally_from)
        for start, end in pairwise(period.edges())
    ]


async def _by_subject(store: Store, index: str, start: float, end: float) -> AsyncIterator[list[Fact]]:
    group: list[Fact] = []
    async for batch in read_facts(store, index, start, end):
        for fact in batch:
            if group and fact.subject != group[0].subject:
                yield group
                group = []
            group.append(fact)
    if group:
        yield group
