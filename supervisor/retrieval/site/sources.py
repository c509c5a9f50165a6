"""Visits every source of an index."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path

from supervisor.errors import SetupError
from supervisor.progress import progress_bars
from supervisor.retrieval.site.mirror import Mirror
from supervisor.retrieval.site.visit import Visit, VisitReport
from supervisor.workspace.indexes import IndexSpec

MOST_NAMED = 20


def visit_sources(spec: IndexSpec, home: Path) -> list[VisitReport]:
    """It blocks, and waits for another visit to the same data folder. The next build serves what it found."""
    mirror = Mirror(home)
    if not spec.sources and not mirror.folder.exists():
        return []
    try:
        with mirror.visiting(), progress_bars() as bars:
            began = datetime.now(UTC)
            reports = [asyncio.run(Visit(site, mirror, bars).run()) for site in spec.sources]
            mirror.keep_only(spec.sources)
            mirror.note_visit(began, failed=any(report.failures for report in reports))
    except OSError as error:
        raise SetupError(f"The pages could not be written to {mirror.folder}: {error}") from error
    return reports


def summary(report: VisitReport) -> str:
    return f"{report.sitemap}: {report.pages} pages, {report.changed} new or changed, {report.removed} removed."


def failure(report: VisitReport) -> str:
    causes = report.failures
    if len(causes) > MOST_NAMED:  # the last one says why the visit ended
        causes = [*causes[: MOST_NAMED - 1], f"{len(causes) - MOST_NAMED} more", causes[-1]]
    kept = "What could not be fetched is kept as it was." if report.pages else "It has no pages yet."
    return "\n  ".join([f"The visit to {report.sitemap} failed. {kept}", *causes])
