"""A row of results, and the rows as Markdown."""

from dataclasses import dataclass, field

from benchmarks.bench.customers import Tally
from benchmarks.bench.stage import OURS, SEMANTIC_ROUTER, SYSTEMS

COLUMNS = [*SYSTEMS, SEMANTIC_ROUTER]
FAULTS_SHOWN = 3


@dataclass
class Row:
    measure: str
    values: dict[str, float]
    style: str
    """How a value is written, such as "{:.1f} ms"."""
    bar: str = ""
    reached: bool | None = None
    """None for a figure that has no bar."""
    margin: str = ""
    faults: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def verdict(self) -> str:
        """Speed counts for nothing where an answer of ours was wrong."""
        if self.reached is None:
            return ""
        return "met" if self.reached and OURS not in self.faults else "missed"


def faults_of(tallies: dict[str, Tally]) -> dict[str, dict[str, int]]:
    return {name: dict(tally.faults) for name, tally in tallies.items() if tally.faults}


def markdown(rows: list[Row]) -> str:
    lines = [["measure", *COLUMNS, "bar", "result"], ["---", *["---:"] * len(COLUMNS), "---", "---"]]
    notes = []
    for row in rows:
        values = [row.style.format(row.values[name]) if name in row.values else "" for name in COLUMNS]
        verdict = "**missed**" if row.verdict == "missed" else row.verdict
        why = ", ".join(filter(None, [row.margin, "with wrong answers" if OURS in row.faults else ""]))
        lines.append([row.measure, *values, row.bar, ": ".join(filter(None, [verdict, why]))])
        for name, faults in row.faults.items():
            notes.append(f"- {row.measure}: {sum(faults.values())} wrong from {name}, such as")
            notes += [f"  - {' '.join(fault.split())[:240]}" for fault in list(faults)[:FAULTS_SHOWN]]
    return "\n".join([*(f"| {' | '.join(cells)} |" for cells in lines), "", *notes]).strip()
