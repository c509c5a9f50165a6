"""The mistakes in a job. They stop that job alone, so the workspace loads in spite of them."""

from supervisor.caller import JOB_PREFIX, Caller
from supervisor.templates import names_in, strings_in
from supervisor.workspace.causes import Mistakes
from supervisor.workspace.config import Job
from supervisor.workspace.model import Workspace
from supervisor.workspace.schedules import Schedule
from supervisor.workspace.spelling import likely
from supervisor.workspace.tools import Tool

DAYS_BACK = {"today": 0, "yesterday": 1}
"""The names that a job's `with` has for days, counted from the run's time."""


def caller_of(name: str, job: Job) -> Caller:
    return Caller(JOB_PREFIX + name, frozenset(job.roles))


def schedule_of(workspace: Workspace, job: Job) -> Schedule | None:
    """None for a job that only the command runs, for one that is off, and for a line that cannot be read."""
    if job.schedule is None or is_off(workspace, job):
        return None
    try:
        return Schedule.read(job.schedule, workspace.config.zone)
    except ValueError:
        return None


def is_off(workspace: Workspace, job: Job) -> bool:
    return any(tool.name == job.tool for tool in workspace.off)


def mistakes_in(workspace: Workspace, name: str) -> Mistakes:
    job = workspace.config.jobs[name]
    if job.schedule is not None:
        try:
            Schedule.read(job.schedule, workspace.config.zone)
        except ValueError as error:
            yield ["jobs", name, "schedule"], str(error)
    if tool := workspace.tools.get(job.tool):
        yield from _rights(workspace, name, job, tool)
        yield from _arguments(workspace, name, job, tool)
    elif not is_off(workspace, job):
        yield ["jobs", name, "tool"], f"there is no tool named {job.tool}.{likely(job.tool, workspace.tools)}"


def problem_of(workspace: Workspace, name: str) -> str:
    """Why the job cannot run. Empty where it can."""
    job = workspace.config.jobs[name]
    if is_off(workspace, job):
        return f"The tool {job.tool} is off, because a variable under `only_if_set` is not set."
    return " ".join(f"supervisor.yaml: {'.'.join(map(str, at))}: {cause}" for at, cause in mistakes_in(workspace, name))


def _rights(workspace: Workspace, name: str, job: Job, tool: Tool) -> Mistakes:
    action = workspace.last_step(tool).action
    used = [tool.name, *(step.tool for step in tool.chain or ()), action and action.preview_tool]
    for other in (workspace.tools[each] for each in used if each):
        if not caller_of(name, job).may_use(other.access):
            yield ["jobs", name, "roles"], f"{other.name} needs the role {' or '.join(other.access)}. Add it here."
            return


def _arguments(workspace: Workspace, name: str, job: Job, tool: Tool) -> Mistakes:
    known = {"now", "language", "currency", *DAYS_BACK, *workspace.config.values, *workspace.identity_names}
    for key, shape in job.arguments.items():
        if key not in tool.parameters:
            yield ["jobs", name, "with", key], f"{tool.name} has no such parameter.{likely(key, tool.parameters)}"
        for used in sorted({each for source in strings_in(shape) for each in names_in(source)} - known):
            yield ["jobs", name, "with", key], f"nothing provides the name {used} here.{likely(used, known)}"
    for key, parameter in tool.parameters.items():
        if parameter.needed and key not in job.arguments:
            yield ["jobs", name], f"{tool.name} needs {key}. Give it under `with`."
