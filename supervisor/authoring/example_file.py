"""tools/examples/NAME.generated.yaml: the drafts that are fit to learn from."""

import io
from pathlib import Path

from pydantic import ValidationError
from ruamel.yaml import YAML

from supervisor.authoring.drafts import Draft, Drafts, spoken_parameters
from supervisor.workspace import Workspace
from supervisor.workspace.examples import Example
from supervisor.workspace.tools import Tool

MAX_CHARACTERS = 500
HEADING = """\
# Model-written by `supervisor examples`. Read them, and mend or delete what customers would not mean by this tool.
# The command never overwrites this file.
"""


def generated_file(workspace: Workspace, tool: Tool) -> Path:
    return workspace.root / "tools" / "examples" / f"{tool.name}.generated.yaml"


class ExampleFile:
    def __init__(self, workspace: Workspace, tool: Tool, taken: set[str]) -> None:
        """`taken` holds the requests that any tool has, in lower case."""
        self.path, self._parameters = generated_file(workspace, tool), spoken_parameters(tool)
        self.examples: list[Example] = []
        self.answers: list[Example] = []
        self.dropped = 0
        self._requests, self._answers = set(taken), {answer.text.casefold() for answer in tool.answers}

    def add(self, drafts: Drafts) -> None:
        for offered, kept, seen in (
            (drafts.examples, self.examples, self._requests),
            (drafts.answers, self.answers, self._answers),
        ):
            for example in map(self._valid, offered):
                if example and example.text.casefold() not in seen and (example.arguments or kept is self.examples):
                    kept.append(example)
                    seen.add(example.text.casefold())
                else:
                    self.dropped += 1

    def write(self) -> None:
        yaml, text = YAML(), io.StringIO()
        yaml.width = 2 * MAX_CHARACTERS
        yaml.indent(sequence=4, offset=2)
        parts = {"examples": self.examples, "answers": self.answers}
        yaml.dump({key: [self._entry(each) for each in examples] for key, examples in parts.items() if examples}, text)
        self.path.parent.mkdir(exist_ok=True)
        with self.path.open("x", encoding="utf-8") as file:
            file.write(HEADING + text.getvalue())

    def _valid(self, draft: Draft) -> Example | None:
        text, arguments = " ".join(draft.text.split()), dict[str, list[object]]()
        for argument in draft.arguments:
            words = argument.words
            arguments.setdefault(argument.name, []).append(" ".join(words.split()) if isinstance(words, str) else words)
        try:
            example = Example.model_validate({"text": text, "arguments": arguments})
        except ValidationError:
            return None
        is_plain = 0 < len(text) <= MAX_CHARACTERS and text.isprintable()
        return example if is_plain and not any(example.mistakes(self._parameters)) else None

    def _entry(self, example: Example) -> object:
        given = {name: words if words[1:] else words[0] for name, words in (example.arguments or {}).items()}
        return {"text": example.text, "arguments": given} if self._parameters else example.text
