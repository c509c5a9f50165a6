"""A report as CSV: one value to a row, which a spreadsheet can pivot."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal

from supervisor.desk.reports.figures import Figures, Report

COLUMNS = ["span", "start", "end", "figure", "name", "currency", "value", "note"]
Value = tuple[str, str, str, Decimal | float | None]
"""Figure, name, currency and value."""


def as_csv(report: Report) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for span, figures in [("total", report.total), *((report.step, each) for each in report.spans)]:
        times = [span, figures.start.isoformat(), figures.end.isoformat()]
        for group in (name for name in Figures.model_fields if name not in ("start", "end")):
            if getattr(figures, group) is None:
                writer.writerow([*times, group, "", "", "", "not_counted"])
                continue
            is_partial = span == "total" and any(getattr(each, group) is None for each in report.spans)
            for figure, name, currency, value in _values(figures, group):
                number = "" if value is None else f"{Decimal(str(value)):f}"
                writer.writerow([*times, figure, _text(name), _text(currency), number, "partly_counted" * is_partial])
    return text.getvalue().encode("utf-8-sig")


def _values(figures: Figures, group: str) -> Iterator[Value]:
    if group == "conversations" and (conversations := figures.conversations):
        yield from ((group, name, "", count) for name, count in conversations.outcomes.items())
        yield "resolved_share", "", "", conversations.resolved_share
    elif group == "handoffs":
        counts = sorted((figures.handoffs or {}).items()) or [("", 0)]
        yield from ((group, reason, "", count) for reason, count in counts)
    elif group == "money":
        for money in figures.money or []:
            yield group, money.tool, money.currency, money.amount
            yield "money_actions", money.tool, money.currency, money.actions
        yield from [] if figures.money else [(group, "", "", 0)]
    elif group == "turns" and (turns := figures.turns):
        yield from ((group, name, "", value) for name, value in turns.model_dump(exclude={"agents", "seconds"}).items())
        yield from (("turns_by_agent", agent, "", count) for agent, count in sorted(turns.agents.items()))
    else:
        yield from ((group, name, "", value) for name, value in getattr(figures, group))


def _text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with anything but a letter for a formula, a number or a date.

    One that splits at semicolons or tabs would start a new cell inside this one.
    """
    cell = " ".join(cell.replace(";", " ").split())
    return f"'{cell}" if cell and not cell[0].isalpha() else cell
