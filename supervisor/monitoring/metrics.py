"""Prometheus metrics. Workers share theirs through the files in PROMETHEUS_MULTIPROC_DIR."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class JobFigures(NamedTuple):
    job: str
    runs: Mapping[str, int]
    """By how they ended."""
    usd: float
    last_success: int


class Metrics:
    """Every label's values come from the code or the workspace, never from a request, so their number is bounded."""

    def __init__(self) -> None:
        self._own = CollectorRegistry()
        self.requests = self._counter("http_requests", "HTTP requests.", "route", "status")
        self.turns = self._counter("turns", "Finished turns.", "status", "model")
        self.routes = self._counter("routes", "Requests in messages, by the agent that they went to.", "agent", "sure")
        self.tool_calls = self._counter("tool_calls", "Tool calls made in turns.", "tool", "outcome")
        self.extractions = self._counter("extractions", "Documents sent to an extractor.", "extractor", "outcome")
        self.model_calls = self._counter("model_calls", "Calls to a language model.")
        self.tokens = self._counter("model_tokens", "Tokens.", "direction")
        self.usd = self._counter("model_usd", "What the models cost, in USD.")
        self.turn_seconds = Histogram(
            "supervisor_turn_seconds", "How long turns took.", ["model"], buckets=SECONDS, registry=self._own
        )

    def exposition(self, queues: Mapping[str, int] | None, losses: int, jobs: Sequence[JobFigures] = ()) -> bytes:
        """`queues` is None while the store cannot be read."""
        counted = self._own
        if SHARED_FOLDER in os.environ:
            multiprocess.MultiProcessCollector(counted := CollectorRegistry())  # type: ignore[no-untyped-call]
        return generate_latest(counted) + generate_latest(_StoreFigures(queues, losses, jobs))

    def _counter(self, name: str, description: str, *labels: str) -> Counter:
        return Counter(f"supervisor_{name}", description, labels, registry=self._own)


class _StoreFigures:
    def __init__(self, queues: Mapping[str, int] | None, losses: int, jobs: Sequence[JobFigures]) -> None:
        self._queues, self._losses, self._jobs = queues, losses, jobs

    def collect(self) -> Iterable[Metric]:
        yield GaugeMetricFamily("supervisor_store_up", "Whether the store answers.", int(self._queues is not None))
        yield CounterMetricFamily("supervisor_store_losses", "How often the store has lost data.", self._losses)
        waiting = GaugeMetricFamily("supervisor_waiting", "What waits for staff, in all replicas.", labels=["queue"])
        for queue, length in (self._queues or {}).items():
            waiting.add_metric([queue], length)
        yield waiting
        if self._jobs:
            yield from self._of_jobs()

    def _of_jobs(self) -> Iterable[Metric]:
        runs = CounterMetricFamily("supervisor_job_runs", "Runs of jobs that ended.", labels=["job_name", "status"])
        usd = CounterMetricFamily("supervisor_job_usd", "What the models cost for jobs, in USD.", labels=["job_name"])
        last = GaugeMetricFamily(
            "supervisor_job_last_success_timestamp_seconds", "When a job last ended well.", labels=["job_name"]
        )
        for each in self._jobs:  # Prometheus has a `job` label of its own
            for status, count in each.runs.items():
                runs.add_metric([each.job, status], count)
            usd.add_metric([each.job], each.usd)
            last.add_metric([each.job], each.last_success)
        return runs, usd, last
