"""Writes the messages that staff have labelled into a workspace's example files."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from supervisor.languages.text import normalised
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN
from supervisor.workspace.loading import read_examples

SUFFIX = ".labelled.txt"
HEADING = "# Customers' messages, labelled by staff. Written by `supervisor labels`."


@dataclass
class Export:
    added: dict[Path, list[str]] = field(default_factory=lambda: defaultdict(list))
    removed: dict[Path, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Exported earlier, and labelled otherwise since."""
    present: int = 0
    skipped: list[str] = field(default_factory=list)


def export_labels(workspace: Workspace, turns: Iterable[dict[str, Any]]) -> Export:
    """`turns` come newest first. Where the same words have two labels, the newer message's counts."""
    export = _plan(workspace, turns)
    for file in {*export.added, *export.removed}:
        lines = file.read_text(encoding="utf-8-sig").splitlines() if file.exists() else [HEADING]
        kept = [line for line in lines if line.startswith("# ") or _key(line) not in export.removed.get(file, ())]
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_name(f".{file.name}.unfinished")
        unfinished.write_text("\n".join([*kept, *export.added.get(file, ()), ""]), encoding="utf-8")
        unfinished.replace(file)
    return export


def _plan(workspace: Workspace, turns: Iterable[dict[str, Any]]) -> Export:
    examples = _examples_by_file(workspace)
    homes: dict[str, set[Path]] = defaultdict(set)
    for file, texts in examples.items():
        for text in texts:
            homes[_key(text)].add(file)
    exported = {file: set(map(_key, read_examples(file))) for file in examples if file.exists()}
    export, seen = Export(), set()
    for turn in turns:
        text, label = _as_line(turn["message"]), turn["label"]
        if not label or not (key := _key(text)) or key in seen:
            continue
        seen.add(key)
        name = label["tool"] or label["agent"]
        file = _file(workspace, "tools" if label["tool"] else "agents", name)
        others = homes[key] - {file}
        if file not in examples:
            export.skipped.append(f'"{text[:60]}": this workspace has no {name}.')
        elif own := sorted(other for other in others if key not in exported.get(other, ())):
            if file in homes[key]:
                export.present += 1
            else:
                other = own[0].name.removesuffix(SUFFIX)
                export.skipped.append(f'"{text[:60]}" is labelled {name}, but is already an example of {other}.')
        else:
            for other_file in others:
                export.removed[other_file].add(key)
            if file in homes[key]:
                export.present += 1
            else:
                export.added[file].append(text)
    return export


def _examples_by_file(workspace: Workspace) -> dict[Path, list[str]]:
    """All that each tool and agent has, wherever it is written, under the file that its labels go to."""
    return {
        **{_file(workspace, "tools", name): tool.examples for name, tool in workspace.tools.items()},
        **{_file(workspace, "agents", name): agent.examples for name, agent in workspace.agents.items()},
        **{_file(workspace, "agents", name): workspace.built_in_examples[name] for name in BUILT_IN},
    }


def _file(workspace: Workspace, folder: str, name: str) -> Path:
    return workspace.root / folder / "examples" / f"{name}{SUFFIX}"


def _as_line(message: str) -> str:
    """One line, which does not read as a comment."""
    return " ".join("".join(c if c.isprintable() else " " for c in message).split()).lstrip("# ")


def _key(text: str) -> str:
    return normalised(_as_line(text)).casefold().rstrip(".?! ")
