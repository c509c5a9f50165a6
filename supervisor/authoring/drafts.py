"""Asks the model for one tool's examples in one language."""

from pydantic import BaseModel, Field
from pydantic_ai import Agent
from pydantic_ai.exceptions import AgentRunError
from pydantic_ai.models import Model

from supervisor.errors import ModelFailed
from supervisor.values import as_json
from supervisor.workspace import Workspace
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool

MAX_NEIGHBOURS = 40
INSTRUCTIONS = """\
Write what customers type to a support desk, to train its router. The JSON that follows describes one tool.
Write in the language with the code {language}, as its speakers would.
`examples`: {count} opening messages that ask for this tool, and for none of the other tools. Vary them: terse and long,
questions and commands, casual and formal, some with a reason. Some give no value, some one, and some several.
`answers`: {answers} later messages, each of which gives or corrects a value. Some are the bare value.
Give each parameter in at least four messages, with another invented value each time. Name no real person.
List under `arguments` every value that a message gives, and no other. `words` is copied exactly from the message,
without what is around the value. For a parameter with `values` it is one of those, and for a boolean true or false.
For a parameter with `many`, list each item by itself.
"""


class Argument(BaseModel):
    name: str
    words: str | bool | int | float


class Draft(BaseModel):
    text: str
    arguments: list[Argument] = Field(default_factory=list)


class Drafts(BaseModel):
    examples: list[Draft]
    answers: list[Draft] = Field(default_factory=list)


def spoken_parameters(tool: Tool) -> dict[str, Parameter]:
    """Those that a part of a message gives."""
    return {name: parameter for name, parameter in tool.parameters.items() if not parameter.from_message}


async def drafted(workspace: Workspace, tool: Tool, language: str, count: int, model: Model) -> Drafts:
    """The model sees no example that the workspace has, because those can be customers' own words."""
    parameters = spoken_parameters(tool)
    others = [other.description for other in workspace.tools.values() if other is not tool]
    subject = {
        "business": workspace.config.name,
        "currency": workspace.config.currency,
        "tool": {"name": tool.name, **tool.model_dump(include={"description", "use_when", "not_when"})},
        "parameters": {name: _described(parameter) for name, parameter in parameters.items()},
        "other_tools": others[:MAX_NEIGHBOURS],
    }
    instructions = INSTRUCTIONS.format(language=language, count=count, answers=min(3 * len(parameters), count))
    agent = Agent(model, output_type=Drafts, instructions=instructions, retries=1)
    try:
        return (await agent.run(as_json(subject))).output
    except AgentRunError:
        raise ModelFailed("The model's answer did not have the form that was asked for, or was cut short.") from None


def _described(parameter: Parameter) -> dict[str, object]:
    told = parameter.model_dump(include={"description", "example", "many", "minimum", "maximum"}, exclude_defaults=True)
    return {"type": parameter.type, **told} | ({"values": list(parameter.enum)} if parameter.enum else {})
