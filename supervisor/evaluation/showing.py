"""A report as tables for a terminal, and as one HTML page that loads nothing."""

from importlib.resources import files

import jinja2
import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table

from supervisor.evaluation.report import FIGURES, Confusion, Point, Report, Side
from supervisor.evaluation.scoring import Marked
from supervisor.evaluation.terminal import one_line
from supervisor.values import items_of

SHOWN_BARS = (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
SHOWN_MISSES = 10


def print_tables(report: Report) -> None:
    console = Console(markup=False, emoji=False, highlight=False, width=10_000)  # a narrow table would lose cells

    def show(header: list[str], rows: list[list[str]], text_columns: int = 1) -> None:
        table = Table(*header, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in table.columns[text_columns:]:
            column.justify = "right"
        for row in rows:
            table.add_row(*map(one_line, row))
        if rows:
            console.print(table, "")

    show(
        ["Figure", "Name", "Share", "Count"],
        [[FIGURES[name], name, f"{f.share:.1%}", f"{f.count} of {f.of}"] for name, f in report.figures.items()],
        text_columns=2,
    )
    agents = _columns(report.agent_confusion)
    show(
        ["Expected \\ chosen", *agents],
        [[name, *(str(row.get(agent, "")) for agent in agents)] for name, row in report.agent_confusion.items()],
    )
    show(
        ["Confidence from", "Coverage", "Precision"],
        [[f"{p.confidence:.2f}", f"{p.coverage:.1%}", f"{p.precision:.1%}"] for p in _shown_points(report)],
    )
    for turn in report.misses[:SHOWN_MISSES]:
        console.print(one_line(f"Line {turn.line}: {turn.text[:100]}"))
        console.print(one_line(f"  expected  {_expected(turn)}"), one_line(f"  got       {_got(turn)}"), sep="\n")
        if "facts" in turn.lacking:
            console.print(one_line(f"  reply     {turn.reply[:300]}"))
    if (more := len(report.misses) - SHOWN_MISSES) > 0:
        console.print(f"And {more} more misses: --html and --json list them all.")
    if report.misses:
        console.print()
    show(["", "Routed", "One flat agent"], _compared(report))
    for line in [*_totals(report), *report.notes]:
        console.print(one_line(line))


def as_html(report: Report) -> str:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    latency = np.percentile([1000 * turn.usage.seconds for turn in report.turns], range(100)).tolist()
    curve = [(100 * point.coverage, 100 * point.precision) for point in report.precision_coverage]
    return environment.from_string(files(__package__).joinpath("report.html").read_text(encoding="utf-8")).render(
        report=report,
        titles=FIGURES,
        totals=_totals(report),
        points=_shown_points(report),
        compared=_compared(report),
        curve=curve,
        floor=min(min((precision for _, precision in curve), default=0) // 5 * 5, 95),
        latency=list(enumerate(latency)),
        ceiling=latency[-1] // 5 * 5 + 5,
        columns=_columns,
        expected=_expected,
        got=_got,
    )


def _totals(report: Report) -> list[str]:
    turns = len(report.turns)
    flat = f" The flat agent cost {report.comparison.flat.usd:.4f} USD besides." if report.comparison else ""
    called = report.model or "remote agents"
    cost = f"{report.model_calls} calls to {called}, {report.usd:.4f} USD ({report.usd / turns:.6f} a turn)"
    return [
        f"Turns: {turns}. Proposals of an action that the case does not list: {report.unexpected_proposals}.",
        f"Cost: {cost if report.model or report.model_calls else 'none, with no model configured'}.{flat}",
        f"Latency: {', '.join(f'{name} {1000 * value:.1f} ms' for name, value in report.seconds.items())}.",
    ]


def _compared(report: Report) -> list[list[str]]:
    if not report.comparison:
        return []
    routed, flat = _column(report.comparison.routed), _column(report.comparison.flat)
    return [[title, routed[title], flat[title]] for title in routed]


def _column(side: Side) -> dict[str, str]:
    titles = FIGURES | {"tool": "Right tool"}
    return {
        **{titles[name]: f"{f.share:.1%} ({f.count} of {f.of})" for name, f in side.figures.items()},
        "Proposals that a case does not list": str(side.unexpected_proposals),
        "Turns that did not finish": str(side.unfinished),
        "Model calls": str(side.model_calls),
        "Cost": f"{side.usd:.4f} USD",
        **{f"Time of a turn, {name}": f"{1000 * side.seconds[name]:.0f} ms" for name in ("p50", "p95")},
    }


def _shown_points(report: Report) -> list[Point]:
    return [point for point in report.precision_coverage if point.confidence in SHOWN_BARS]


def _columns(confusion: Confusion) -> list[str]:
    return list(dict.fromkeys([*confusion, *(name for row in confusion.values() for name in row)]))


def _expected(turn: Marked) -> str:
    labels = turn.expected
    agents = " + ".join(labels.get("all_routes", [])) or " | ".join(labels.get("routes", []))
    tools, status = (" | ".join(labels.get(name, [])) for name in ("tools", "status"))
    lacking = [f"{name}: {'; '.join(missing)}" for name, missing in turn.lacking.items()]
    return _described(agents, tools, labels.get("arguments", {}), status, *lacking)


def _got(turn: Marked) -> str:
    arguments = turn.arguments if "arguments" in turn.marks else {}
    cited = f"cites: {'; '.join(turn.cited) or 'nothing'}" if "cites" in turn.lacking else ""
    return _described(" + ".join(turn.agents), " + ".join(turn.tools), arguments, turn.status, cited)


def _described(agents: str, tools: str, arguments: dict[str, object], *rest: str) -> str:
    values = ", ".join(f"{name}={'|'.join(map(str, items_of(value)))}" for name, value in arguments.items())
    return " · ".join(filter(None, [agents, tools, values, *rest]))
