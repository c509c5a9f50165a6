"""supervisor run"""

import asyncio
import logging
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption
from supervisor.errors import SetupError

if TYPE_CHECKING:
    from supervisor.app import Built
    from supervisor.jobs.runs import Report
    from supervisor.settings import Settings

YEARS = range(1970, 9000)


def run(
    job: Annotated[str, typer.Argument(help="A name under `jobs` in supervisor.yaml.")],
    at: Annotated[
        str | None,
        typer.Option(help="The time to run it for, such as 2030-01-31T02:00, in the workspace's zone. Default: now."),
    ] = None,
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Run a job. For a time that it has already run for, nothing is done, unless that run failed."""
    from supervisor.app import build
    from supervisor.jobs.runs import job_named
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import load_workspace
    from supervisor.workspace.sample import workspace_folder
    from supervisor.workspace.value_types import as_type

    settings = load_settings(workspace=workspace, data_dir=data_dir)
    config = load_workspace(workspace_folder(settings)).config  # so that a slip is named before the slow steps
    job_named(config.jobs, job)
    try:
        moment = datetime.now(UTC) if at is None else as_type("datetime", at, config.zone)
    except ValueError as error:
        raise SetupError(f"--at {error}.") from None
    if moment.year not in YEARS:
        raise SetupError(f"--at must be in a year from {YEARS[0]} to {YEARS[-1]}.")

    logging.getLogger("supervisor.jobs.runs").addFilter(lambda line: bool(line.exc_info))  # the rest is printed below
    report = asyncio.run(_run(settings, build(settings), job, moment))
    done, time = report.run, report.run.at.astimezone(config.zone).isoformat()
    if report.text:
        typer.echo(report.text)
    opening = f"{job} for {time}" if report.is_new else f"{job} has already run for {time}"
    typer.echo(f"{opening}: {done.status}, {done.usd:.4f} USD. {done.cause}".strip(), err=done.status == "failed")
    if done.status == "failed":
        typer.echo(f"To try it again: supervisor run {job} --at {time}", err=True)
        raise typer.Exit(1)


async def _run(settings: "Settings", built: "Built", job: str, at: datetime) -> "Report":
    from supervisor.app import running

    async with running(settings, built, housekeeping=False) as services:
        # There may be no server to finish an action that an earlier command left, or to tell the webhook.
        worker = services.decisions.worker
        await worker.recover()
        await worker.tasks.drain(settings.lease_seconds)
        report = await services.runs.run(job, at)
        await services.outbox.send_due()
        return report
