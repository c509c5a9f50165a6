"""What "it" and "the second one" will mean, from the calls that a turn made."""

from collections.abc import Collection

from supervisor.conversations.cards import MASK
from supervisor.dialogue.events import Mentioned
from supervisor.dialogue.state import Choice
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.store.records import now
from supervisor.understanding.values.candidates import candidates_in
from supervisor.understanding.values.reader import kind_of


def mentioned(gate: Gate, context: CallContext, listed: Collection[str]) -> Mentioned:
    """`listed` are the tools whose rows the customer has seen."""
    tools = gate.workspace.tools
    things: dict[str, list[str]] = {}
    for call in context.calls:
        for name, value in call.arguments.items():
            if kind_of(tools[call.tool].parameters[name]) == "reference" and value != MASK:
                things[name] = list(dict.fromkeys([*things.get(name, []), str(value)]))
    lists = {call.tool: call.outcome.result.rows for call in context.calls if call.tool in listed}
    shown: dict[str, list[Choice]] = {}
    for source, name in gate.workspace.listed_parameters:
        if source in lists:
            scope = gate.runners.scope(context.caller, context.language, now())
            shown[name] = [candidate.choice() for candidate in candidates_in(lists[source], tools[source], name, scope)]
            things.setdefault(name, [str(choice.value) for choice in shown[name]] if len(shown[name]) < 3 else [])
    return Mentioned(things, shown)
