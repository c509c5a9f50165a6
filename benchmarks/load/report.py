"""Turns samples.json into Markdown tables, and a page with plots beside it. Exits 1 where a check fails."""

import html
import json
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import plots
from samples import FAULTS, Run, Sample, milliseconds, read_run, with_outcome

COLUMNS = ["Answers/s", "p50 ms", "p95 ms", "p99 ms", "Answers", "Shed", "Errors", "Misroutes", "Wrong"]
QUICK_MS = 1000
STYLE = """body { font: 15px/1.45 system-ui, sans-serif; max-width: 1100px; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse } svg { max-width: 100%; height: auto; margin-top: 1rem }
th, td { border-bottom: 1px solid #ddd; padding: .25rem .7rem; text-align: right } :is(th, td):first-child { text-align: left }
"""  # noqa: E501


@dataclass
class Section:
    title: str
    table: list[list[str]]
    plot: str
    checks: list[tuple[bool, str]] = field(default_factory=list)

    def lines(self) -> list[str]:
        return [f"{'Met' if met else 'MISSED'}: {what}" for met, what in self.checks]

    def as_markdown(self) -> str:
        header, *rows = self.table
        table = [f"| {' | '.join(row)} |" for row in [header, ["---", *["--:"] * len(header[1:])], *rows]]
        return "\n".join([f"### {self.title}", "", *table, "", *(f"- {line}" for line in self.lines())]).strip()

    def as_html(self) -> str:
        rows = (
            "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row)
            for tag, row in zip(["th", *["td"] * len(self.table)], self.table, strict=False)
        )
        checks = "".join(f"<li>{html.escape(line)}</li>" for line in self.lines())
        return f"<h2>{html.escape(self.title)}</h2><table><tr>{'<tr>'.join(rows)}</table><ul>{checks}</ul>{self.plot}"


def row(name: str, run: Run, phase: str, **where: str) -> list[str]:
    """Latency is that of the right answers to requests sent in the phase; the rate counts those that came in it."""
    start, end = run.phases[phase]
    sent = run.sent_in(phase, **where)
    counts, answers = Counter(sample.outcome for sample in sent), with_outcome(sent, "ok")
    came = sum(start <= sample.sent + sample.seconds < end for sample in with_outcome(run.having(**where), "ok"))
    latencies = [f"{milliseconds(answers, p):.0f}" if answers else "-" for p in (50, 95, 99)]
    return [name, f"{came / (end - start):.1f}", *latencies, *(str(counts[kind]) for kind in ("ok", "shed", *FAULTS))]


def correctness(run: Run) -> list[tuple[bool, str]]:
    faults = Counter(f"{sample.outcome}: {sample.cause}" for sample in with_outcome(run.samples, *FAULTS))
    checks = [(bool(run.samples) and not faults, f"no error, misroute or wrong answer in {len(run.samples)} requests")]
    checks += [(False, f"{count} × {fault}") for fault, count in faults.most_common(5)]
    if run.audit:
        once = run.audit["actions"] > 0 and not run.audit["faults"]
        checks.append((once, f"each of {run.audit['actions']} confirmed actions was carried out once"))
        checks += [(False, fault) for fault in run.audit["faults"][:5]]
    return checks


def as_quick(what: str, now: list[Sample], before: list[Sample]) -> tuple[bool, str]:
    usual, seen = (milliseconds(with_outcome(samples, "ok"), 95) for samples in (before, now))
    bar, shed = max(3 * usual, usual + 100), len(with_outcome(now, "shed"))
    return seen <= bar and not shed, f"{what}: p95 {seen:.0f} ms (bar {bar:.0f}), {shed} shed (bar 0)"


def mix(run: Run) -> Section:
    rows = [*(row(domain, run, "steady", domain=domain) for domain in run.domains), row("all", run, "steady")]
    return Section(f"Mix: {run.title}", [["Domain", *COLUMNS], *rows], plots.by_domain(run), correctness(run))


def arrivals(run: Run) -> Section:
    """Rates past what the server can take are there to be seen, so only the lowest has a bar."""
    rows = []
    for rate, (start, end) in run.phases.items():
        answers, third = run.sent_in(rate, outcome="ok"), (end - start) / 3
        ends = [s for s in answers if s.sent < start + third], [s for s in answers if s.sent >= end - third]
        rows.append([*row(rate, run, rate), *(f"{milliseconds(part, 50):.0f}" for part in ends)])
    lowest = next(iter(run.phases))
    sent = run.sent_in(lowest)
    slow, shed = milliseconds(with_outcome(sent, "ok"), 95), len(with_outcome(sent, "shed"))
    check = (
        slow <= QUICK_MS and not shed,
        f"at {lowest} a second: p95 {slow:.0f} ms (bar {QUICK_MS}), {shed} shed (bar 0)",
    )
    table = [["Conversations/s", *COLUMNS, "p50 in the first third", "in the last"], *rows]
    return Section(f"Arrivals: {run.title}", table, plots.over_time(run), [check, *correctness(run)])


def overload(run: Run) -> Section:
    shed = with_outcome(run.samples, "shed")
    quick = f", p95 {milliseconds(shed, 95):.0f} ms (bar {QUICK_MS})" if shed else ""
    checks = [
        (milliseconds(shed, 95) <= QUICK_MS, f"it sheds with a quick 503 and Retry-After: {len(shed)} shed{quick}"),
        as_quick("it recovers", run.sent_in("after"), run.sent_in("before")),
    ]
    table = [["Phase", *COLUMNS], *(row(phase, run, phase) for phase in run.phases)]
    return Section(f"Overload: {run.title}", table, plots.over_time(run), checks + correctness(run))


def isolation(run: Run) -> Section:
    rows, checks = [row("before: orders and shipping", run, "before", group="bystanders")], []
    for phase, domain in (("slow model", "knowledge"), ("slow domain", "billing")):
        rows.append(row(f"{phase}: {domain}", run, phase, group=phase))
        rows.append(row(f"{phase}: orders and shipping", run, phase, group="bystanders"))
        watched = [run.sent_in(name, group="bystanders") for name in (phase, "before")]
        checks.append(as_quick(f"a {phase} does not hold up the others", *watched))
    table = [["Phase and domain", *COLUMNS], *rows]
    return Section(f"Isolation: {run.title}", table, plots.over_time(run), checks + correctness(run))


def hanging(run: Run) -> Section:
    rows, checks = [], []
    for step, domain in (("proposal", "billing"), ("confirmation", "confirm")):
        rows += [row(f"{phase}: {step}", run, phase, group="refunds", domain=domain) for phase in run.phases]
        watched = [run.sent_in(phase, group="refunds", domain=domain) for phase in ("hanging", "before")]
        checks.append(as_quick(f"a refund's {step} is as quick as before", *watched))
    middle = sum(run.phases["hanging"]) / 2
    waiting = sum(s.sent <= middle < s.sent + s.seconds for s in run.having(group="waiting"))
    checks.append((waiting > 0, f"{waiting} callers were waiting for the other tool in the middle of that"))
    table = [["Phase and step", *COLUMNS], *rows]
    return Section(f"Hanging: {run.title}", table, plots.over_time(run), checks + correctness(run))


def main(file: Path) -> int:
    data: dict[str, Any] = json.loads(file.read_text())
    runs = [read_run(run) for run in data["runs"]]
    reports = {"mix": mix, "arrivals": arrivals, "overload": overload, "isolation": isolation, "hanging": hanging}
    sections = [reports[run.scenario](run) for run in runs]
    if len(mixes := [run for run in runs if run.scenario == "mix"]) > 1:
        table = [["Setup", *COLUMNS], *(row(run.title, run, "steady") for run in mixes)]
        sections.insert(0, Section("The mix on each setup", table, ""))
    markdown = "\n\n".join([data["about"], *(section.as_markdown() for section in sections)])
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Load tests</title><style>{STYLE}</style>'
    body = f"<h1>Load tests</h1><p>{html.escape(data['about'])}</p>{''.join(map(Section.as_html, sections))}"
    file.with_name("report.md").write_text(markdown + "\n", encoding="utf-8")
    file.with_name("report.html").write_text(head + body, encoding="utf-8")
    print(markdown)
    print(f"\nPlots: {file.with_name('report.html')}", file=sys.stderr)
    return int(not all(met for section in sections for met, _ in section.checks))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
