"""The workspace and the user's actions, as the dialogue is told of them."""

from supervisor.actions.record import Action, recent_actions
from supervisor.caller import Caller
from supervisor.dialogue.facts import Form, Stage, Standing
from supervisor.dialogue.state import State
from supervisor.store.records import Records
from supervisor.understanding.values.kinds import kind_of
from supervisor.values import as_json, in_any_order
from supervisor.workspace import Workspace


def forms_of(workspace: Workspace) -> dict[str, Form]:
    """Which thing is meant is asked first."""
    return {
        name: Form(
            tuple(sorted(tool.parameters, key=lambda name: kind_of(tool.parameters[name]) != "reference")),
            frozenset(name for name, parameter in tool.parameters.items() if parameter.needed),
            frozenset(agent.name for agent in workspace.agents.values() if name in agent.tools),
        )
        for name, tool in workspace.tools.items()
    }


async def actions_known(records: Records, caller: Caller, state: State) -> dict[str, Action]:
    """The user's recent ones, and any older one that the conversation holds. The newest first."""
    known = {action.id: action for action in await recent_actions(records, caller)}
    held = [task.action for task in reversed([*state.past, *state.tasks])]
    for action_id in [*held, *(state.question.actions if state.question else ())]:
        if action_id and action_id not in known and (action := await records.get(Action, action_id)):
            known[action_id] = action
    return known


def standing_of(action: Action, workspace: Workspace) -> Standing:
    tool = workspace.tools.get(action.tool)
    has_resource = bool(tool and tool.action and tool.action.resource)
    subject = f"{action.tool} {action.resource if has_resource else as_json(in_any_order(action.arguments))}"
    return Standing(_stage_of(action), action.holds, subject, adds_up=action.amount is not None)


def _stage_of(action: Action) -> Stage:
    match action.status:
        case "pending":
            return "with_staff" if action.waits_for_staff else "proposed"
        case "running" | "settling" | "unknown":
            return "under_way"
        case "succeeded":
            return "done"
    return "turned_down" if action.was_rejected_by_staff else "dropped"
