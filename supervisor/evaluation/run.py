"""One run of `supervisor eval`, from a file of cases to a report."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from supervisor.errors import SetupError
from supervisor.evaluation.cases import load_cases
from supervisor.evaluation.report import Report, compared, summarise
from supervisor.evaluation.scoring import UNFINISHED, Marked, play
from supervisor.evaluation.scratch import make_scratch
from supervisor.progress import progress_bars
from supervisor.settings import Settings
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import workspace_folder


def run_cases(
    file: Path,
    settings: Settings,
    user: str | None,
    roles: list[str],
    *,
    live_reads: bool,
    flat: bool,
    usd: float,
    learned: bool | None,
) -> Report:
    if flat and not settings.model:
        raise SetupError("--flat needs SUPERVISOR_MODEL and the provider's key: only a model can be the one agent.")
    workspace = load_workspace(workspace_folder(settings))
    demo = workspace.config.demo
    cases, ignored = load_cases(file, workspace, user or (demo.user if demo else "eval"), roles)
    flat_run, flat_turns = None, []
    with tempfile.TemporaryDirectory(prefix="supervisor-eval-") as folder:
        scratch = make_scratch(
            workspace, settings, Path(folder), live_reads=live_reads, budget_usd=usd, learned=learned
        )
        if flat:
            from supervisor.evaluation.flat import FlatRun  # it brings pydantic-ai, which is slow to import

            flat_run = FlatRun(scratch, cases)
        flat_cases = flat_run.cases if flat_run else []
        with progress_bars() as bars:
            task = bars.add_task("Evaluating", total=sum(len(case.turns) for case in [*cases, *flat_cases]))
            turns = asyncio.run(play(scratch, cases, advance := partial(bars.advance, task)))
            if flat_run:
                left = usd - sum(turn.usage.usd for turn in turns)
                flat_turns = asyncio.run(flat_run.play(Path(folder, "flat"), left, advance))
    called = [name for name in scratch.remote if live_reads and any(name in turn.agents for turn in turns)]
    notes = {
        "Columns that were not read": ignored,
        "Tools that found nothing, since their data is real (see --live-reads)": scratch.unreached,
        "Remote agents that were not called (see --live-reads)": [] if live_reads else scratch.remote,
        "Remote agents that were sent messages, and may have acted on them": called,
        "Cases left out of the comparison, since they are for a remote agent": [
            str(count) for count in [len(cases) - len(flat_cases)] if flat and count
        ],
        "Turns that did not finish (see --budget-usd, and the log above)": _unfinished(turns),
        "Turns of the flat agent that did not finish, and count against it (see --budget-usd)": _unfinished(flat_turns),
    }
    report = summarise(file.name, settings.model, turns, [f"{k}: {', '.join(v)}." for k, v in notes.items() if v])
    report.notes += scratch.notes
    report.comparison = compared(turns, flat_turns) if flat else None
    return report


def _unfinished(turns: list[Marked]) -> list[str]:
    statuses = [turn.status for turn in turns if turn.status in UNFINISHED]
    return [f"{statuses.count(status)} {status}" for status in sorted(set(statuses))]
