"""The reply's stock lines, filled in from the workspace and from actions' records."""

from collections.abc import Mapping
from dataclasses import replace

from babel.lists import format_list

from supervisor.actions.record import Action
from supervisor.dialogue.effects import Say
from supervisor.dialogue.wording import WEIGHTS, Phrase, Weight
from supervisor.errors import BudgetExceeded, ModelFailed, Unavailable
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.specialists.parts import Part
from supervisor.understanding.values.wishes import shortened

MAX_TOPICS = 6
WITH_TOPICS = ("greeting", "thanks", "goodbye", "acknowledged", "out_of_scope", "not_understood")


def stock_line(gate: Gate, context: CallContext, say: Say, actions: Mapping[str, Action]) -> Part:
    values = {"topics": _topics(gate, context)} if say.reply in WITH_TOPICS else {}
    if task := say.task:
        tool = gate.workspace.tools.get(task.tool)
        title = tool.title_in(context.language) if tool else task.tool.replace("_", " ")
        action = actions.get(task.action or "")
        values["request"] = action.phrase if action else title
        values["wishes"] = ", ".join(f"“{wish}”" for wish in task.details.left_out)
    status, missed, offer_person = WEIGHTS.get(say.reply, Weight())
    text = gate.say(context, say.reply, **values)
    if say.about:
        text = gate.phrases.say(context.language, "about_part", part=shortened(say.about), reply=text)
    return Part(status, text, missed=missed, offer_person=offer_person)


def unanswered(gate: Gate, context: CallContext, topic: str, error: BudgetExceeded | ModelFailed | Unavailable) -> Part:
    """Names the one of several requests that was not served, and says why."""
    is_over_budget = isinstance(error, BudgetExceeded)
    cause = ("part_too_slow" if error.code == "seconds" else "part_over_budget") if is_over_budget else "part_failed"
    text = gate.phrases.say(context.language, cause, topic=topic)
    return Part("budget_exceeded" if is_over_budget else "failed", text, missed=True)


def account_of(say: Phrase, action: Action, *, earlier: bool = False, is_asked: bool = False) -> str:
    """How an action stands. With `earlier`, it comes before a new request and must not be taken for that."""
    if action.waits_for_staff:
        account = action.waiting_words(say)
    elif action.status == "pending":
        account = say("not_done_yet") if is_asked else say("waits_for_you", summary=action.phrase)
    else:
        account = action.result.message if action.result else say("action_running", summary=action.phrase)
    return say("earlier", account=account) if earlier else account


def _topics(gate: Gate, context: CallContext) -> str:
    """A guest hears of all that signing in would give; no one hears of what needs a role that they lack."""
    workspace, caller = gate.workspace, replace(context.caller, guest=False)
    agents = [agent for agent in workspace.agents.values() if workspace.may_use(caller, agent)]
    titles = [agent.title_in(context.language) for agent in agents[:MAX_TOPICS]]
    return format_list(titles or [workspace.config.name], locale=context.language)
