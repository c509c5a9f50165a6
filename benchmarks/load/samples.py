"""What the users saw: one sample for each request."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

FAULTS = ("error", "misroute", "wrong")


class Sample(NamedTuple):
    group: str
    domain: str
    sent: float
    seconds: float
    outcome: str
    cause: str


@dataclass(frozen=True)
class Run:
    scenario: str
    title: str
    phases: dict[str, list[float]]
    samples: list[Sample]
    audit: dict[str, Any] | None

    @property
    def domains(self) -> list[str]:
        return sorted({sample.domain for sample in self.samples})

    def having(self, **where: str) -> list[Sample]:
        return [s for s in self.samples if all(getattr(s, name) == value for name, value in where.items())]

    def sent_in(self, phase: str, **where: str) -> list[Sample]:
        start, end = self.phases[phase]
        return [sample for sample in self.having(**where) if start <= sample.sent < end]


def read_run(run: dict[str, Any]) -> Run:
    return Run(run["scenario"], run["title"], run["phases"], [Sample(*s) for s in run["samples"]], run["audit"])


def with_outcome(samples: list[Sample], *outcomes: str) -> list[Sample]:
    return [sample for sample in samples if sample.outcome in outcomes]


def milliseconds(samples: list[Sample], percentile: int) -> float:
    """With no samples it is NaN, which meets no bar."""
    return 1000 * float(np.percentile([sample.seconds for sample in samples], percentile)) if samples else math.nan
