"""What "it" and "the second one" will mean, from the calls that a turn made."""

from collections.abc import Collection

from supervisor.conversations.cards import MASK
from supervisor.dialogue.events import Mentioned
from supervisor.dialogue.state import Choice
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.store.records import now
from supervisor.understanding.arguments import each_of
from supervisor.understanding.values.candidates import Listing
from supervisor.understanding.values.kinds import kind_of


def mentioned(gate: Gate, context: CallContext, listed: Collection[str]) -> Mentioned:
    """`listed` are the tools whose rows the customer has seen."""
    tools = gate.workspace.tools
    things: dict[str, list[str]] = {}
    for call in context.calls:
        for name, value in call.arguments.items():
            named = [each for each in each_of(value) if each != MASK]
            if named and kind_of(tools[call.tool].parameters[name]) == "reference":
                things[name] = list(dict.fromkeys([*things.get(name, []), *named]))
    lists = {call.tool: call.outcome.result for call in context.calls if call.tool in listed}
    shown: dict[str, list[Choice]] = {}
    for source, name in gate.workspace.listed_parameters:
        if source in lists:
            scope = gate.runners.scope(context.caller, context.language, now())
            listing = Listing(tools[source], name, scope, gate.workspace.words)
            shown[name] = [candidate.choice() for candidate in listing.candidates(lists[source].rows)]
            is_few = len(shown[name]) < 3 and not lists[source].cut
            things.setdefault(name, [str(choice.value) for choice in shown[name]] if is_few else [])
    return Mentioned(things, shown)
