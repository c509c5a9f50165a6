"""Jobs that cannot run, and prompts that no model would answer."""

from collections.abc import Iterator

from supervisor.checks.findings import CONFIG, Finding, warning
from supervisor.gate.chains import NO_MODEL
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.jobs import mistakes_in


def job_findings(workspace: Workspace, settings: Settings) -> Iterator[Finding]:
    for name, job in workspace.config.jobs.items():
        yield from (Finding(CONFIG, at, cause) for at, cause in mistakes_in(workspace, name))
        last = workspace.last_step(workspace.tools[job.tool]) if job.tool in workspace.tools else None
        if job.unattended and last and last.action and last.action.confirm == "admin":
            cause = f"changes nothing: {last.name} has `confirm: admin`, so every run waits for staff."
            yield warning(CONFIG, ["jobs", name, "unattended"], cause)
    for tool in workspace.tools.values():
        if not settings.model and any(step.prompt for step in tool.chain or ()):
            yield warning(("tool", tool.name), ["chain"], f"the tool is off, because {NO_MODEL}")
