"""What happened in one hour or day, and the figures of any number of those."""

import math
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import get_args

from supervisor.desk.reports.figures import Conversations, Figures, FirstAnswers, Money, Thumbs, Turns
from supervisor.desk.reports.outcomes import Outcome
from supervisor.desk.tally import Hour
from supervisor.monitoring.metrics import SECONDS

UNKNOWN_REASON = "unknown"


@dataclass
class Span:
    start: float
    end: float
    has_facts: bool
    has_tally: bool
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)
    amounts: list[tuple[str, str, Decimal]] = field(default_factory=list)
    """Currency, tool and amount of each action."""
    thumbs: Counter[str] = field(default_factory=Counter)
    hours: list[Hour] = field(default_factory=list)

    def handoffs(self) -> Counter[str]:
        """Where the tickets are gone, an earlier release's own count is left."""
        return self.reasons if self.has_facts else Counter({UNKNOWN_REASON: sum(hour.handoffs for hour in self.hours)})


def figures_of(spans: list[Span], zone: tzinfo) -> Figures:
    whole = [span for span in spans if span.has_facts]
    tallied = [span for span in spans if span.has_tally or span.hours]
    with_handoffs = [span for span in spans if span.has_facts or span.hours]
    thumbs = sum((span.thumbs for span in whole), Counter[str]())
    return Figures(
        start=datetime.fromtimestamp(spans[0].start, zone),
        end=datetime.fromtimestamp(spans[-1].end, zone),
        conversations=_conversations(whole) if whole else None,
        handoffs=sum((span.handoffs() for span in with_handoffs), Counter[str]()) if with_handoffs else None,
        first_answers=_first_answers(whole) if whole else None,
        money=_money(whole) if whole else None,
        thumbs=Thumbs(up=thumbs["up"], down=thumbs["down"]) if whole else None,
        turns=_turns([hour for span in tallied for hour in span.hours]) if tallied else None,
    )


def _conversations(spans: list[Span]) -> Conversations:
    outcomes = {name: sum(span.outcomes[name] for span in spans) for name in get_args(Outcome)}
    ended = sum(outcomes.values()) - outcomes["open"] - outcomes["no_request"]
    return Conversations(outcomes=outcomes, resolved_share=outcomes["resolved"] / ended if ended else None)


def _first_answers(spans: list[Span]) -> FirstAnswers:
    waits = sorted(wait for span in spans for wait in span.waits)
    return FirstAnswers(
        answered=len(waits),
        unanswered=sum(span.reasons.total() for span in spans) - len(waits),
        median_seconds=round(statistics.median(waits), 3) if waits else None,
        p90_seconds=round(waits[math.ceil(9 * len(waits) / 10) - 1], 3) if waits else None,
    )


def _money(spans: list[Span]) -> list[Money]:
    groups: defaultdict[tuple[str, str], list[Decimal]] = defaultdict(list)
    for currency, tool, amount in (each for span in spans for each in span.amounts):
        groups[currency, tool].append(amount)
    return [
        Money(currency=currency, tool=tool, actions=len(amounts), amount=Decimal(f"{sum(amounts):f}"))
        for (currency, tool), amounts in sorted(groups.items())
    ]


def _turns(hours: list[Hour]) -> Turns:
    return Turns(
        count=sum(hour.turns for hour in hours),
        served=sum(hour.served for hour in hours),
        without_model=sum(hour.without_model for hour in hours),
        needing_model=sum(hour.served - hour.without_model + hour.unsure for hour in hours),
        budget_stops=sum(hour.statuses.get("budget_exceeded", 0) for hour in hours),
        usd=round(sum(hour.usd for hour in hours), 9),
        agents=sum((Counter(hour.agents) for hour in hours), Counter[str]()),
        seconds=[sum(hour.seconds[bucket] for hour in hours) for bucket in range(len(SECONDS) + 1)],
    )
