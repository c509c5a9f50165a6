"""One attempt at a run: the job's call through the gate, and the decision on its action."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from supervisor.actions.decisions import Decisions
from supervisor.actions.proposals import waiting_for
from supervisor.actions.record import Action
from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.errors import SetupError
from supervisor.gate.context import CallContext, JobTerms, Outcome
from supervisor.gate.gate import Gate
from supervisor.jobs.claims import Claim
from supervisor.jobs.record import Run, Status
from supervisor.templates import fill
from supervisor.workspace.agents import Agent
from supervisor.workspace.config import Job
from supervisor.workspace.jobs import DAYS_BACK, caller_of, problem_of

IN_SPITE = "Its action waits for staff in spite of `unattended`: its rules, its daily limit or a switch ask for them."


@dataclass(frozen=True)
class Ending:
    status: Status
    cause: str = ""
    action_id: str | None = None
    text: str = ""
    """The tool's reply. It is not stored."""


def ending_of(action_id: str, status: str, reason: str | None = None) -> Ending:
    """Of a run whose action has this status."""
    match status:
        case "succeeded":
            return Ending("succeeded", "", action_id)
        case "rejected":
            return Ending("rejected", "", action_id)
        case "unknown":
            cause = "It is unknown whether its action took effect. Staff must resolve that action."
            return Ending("failed", cause, action_id)
        case "failed" | "stale" | "expired":
            how = " ".join(filter(None, [status, reason and f"({reason})"]))
            return Ending("failed", f"Its action changed nothing: {how}.", action_id)
    return Ending("waiting", "Its action has not finished.", action_id)


@dataclass(frozen=True)
class Work:
    gate: Gate
    decisions: Decisions

    async def attempt(self, run: Run, budget: Budget) -> Ending:
        workspace = self.gate.workspace
        if problem := problem_of(workspace, run.job):
            raise SetupError(problem)
        job = workspace.config.jobs[run.job]
        caller, last = caller_of(run.job, job), workspace.last_step(workspace.tools[job.tool])
        claim = Claim(self.decisions.outcomes, self.gate.runners.databases[last.database], last, run.id)
        if last.action and (standing := await claim.standing()):
            action_id, status = standing
            if await self.gate.records.get(Action, action_id):
                return await self._decide(job, caller, action_id, budget)
            if status:  # the store no longer has it, so no worker will finish one that was only started
                return ending_of(action_id, "unknown" if status in ("started", "settling") else status)
        outcome = await self._call(job, caller, JobTerms(run.at, claim.action_id), budget)
        if outcome.action:
            return await self._decide(job, caller, outcome.action.id, budget)
        if outcome.kind in ("ok", "empty"):
            return Ending("succeeded" if outcome.kind == "ok" else "empty", text=outcome.text)
        return Ending("failed", outcome.cause or outcome.text)

    async def _call(self, job: Job, caller: Caller, terms: JobTerms, budget: Budget) -> Outcome:
        language = self.gate.workspace.config.languages[0]
        arguments = fill(job.arguments, self.gate.runners.scope(caller, language, terms.at, self._days(terms.at)))
        # Naming the tool is what puts it within the job's reach, so no agent has to list it.
        agent = Agent.model_construct(name=caller.id, description="", tools=[job.tool])
        context = CallContext(caller=caller, budget=budget, language=language, job=terms)
        return await self.gate.call(context, agent, job.tool, arguments)

    def _days(self, at: datetime) -> dict[str, object]:
        today = at.astimezone(self.gate.workspace.config.zone).date()
        return {name: today - timedelta(back) for name, back in DAYS_BACK.items()}

    async def _decide(self, job: Job, caller: Caller, action_id: str, budget: Budget) -> Ending:
        """`unattended` stands for a customer's yes, and never for the approval of staff."""
        while (action := await self.decisions.get(action_id)).status == "pending" and action.approver == "customer":
            if job.unattended and not action.needs_staff:
                await self.decisions.confirm_as_customer(action.id, caller, action.token or "", budget.seconds_left)
            else:
                waiting = action.changed(needs_staff=True, token=None, **waiting_for("admin", self.decisions.settings))
                news = self.decisions.webhook.news("action.pending", waiting.user, waiting.for_webhook())
                await self.gate.records.update(waiting, *news)
        if action.waits_for_staff:
            return Ending("waiting", IN_SPITE if job.unattended else "Its action waits for staff.", action.id)
        return ending_of(action.id, action.status, action.result.reason if action.result else None)
