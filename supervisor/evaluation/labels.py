"""Writes the examples that staff have accepted into a workspace's example files."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from supervisor.understanding.routing.labelled import wording_of
from supervisor.understanding.routing.mentions import DECLINING, Mentions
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


def export_labels(workspace: Workspace, accepted: Iterable[dict[str, Any]]) -> Export:
    """Where the same words have two labels, the later counts, as in the server."""
    export = _plan(
        workspace, sorted(accepted, key=lambda each: datetime.fromisoformat(each["created_at"]), reverse=True)
    )
    for file in {*export.added, *export.removed}:
        lines = file.read_text(encoding="utf-8-sig").splitlines() if file.exists() else [HEADING]
        gone = export.removed.get(file, set())
        kept = [line for line in lines if line.startswith("# ") or wording_of(line, workspace.words) not in gone]
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_name(f".{file.name}.unfinished")
        unfinished.write_text("\n".join([*kept, *export.added.get(file, ()), ""]), encoding="utf-8")
        unfinished.replace(file)
    return export


def _plan(workspace: Workspace, accepted: Iterable[dict[str, Any]]) -> Export:
    examples, words = _examples_by_file(workspace), workspace.words
    homes: dict[str, set[Path]] = defaultdict(set)
    for file, texts in examples.items():
        for text in texts:
            homes[wording_of(text, words)].add(file)
    exported = {file: {wording_of(line, words) for line in read_examples(file)} for file in examples if file.exists()}
    export, seen, mentions = Export(), set[str](), Mentions(workspace, words)
    for example in accepted:
        text, label = _as_line(example["text"]), example["label"]
        # An earlier release exported the customer's own words.
        if not text or not seen.isdisjoint(keys := {wording_of(text, words), example["wording"]}):
            continue
        seen |= keys
        name, tool = label["tool"] or label["agent"], workspace.tools.get(label["tool"])
        file, its_homes = _file(workspace, "tools" if label["tool"] else "agents", name), set[Path]()
        its_homes.update(*(homes[key] for key in keys))
        own = sorted(other for other in its_homes - {file} if keys.isdisjoint(exported.get(other, ())))
        if file not in examples:
            export.skipped.append(f'"{text[:60]}": this workspace has no {name}.')
        elif own and file not in its_homes:
            other = own[0].name.removesuffix(SUFFIX)
            export.skipped.append(f'"{text[:60]}" is labelled {name}, but is already an example of {other}.')
        elif tool and workspace.proposes(tool) and mentions.kind(name, text) in DECLINING:
            export.skipped.append(f'"{text[:60]}" says no to {name}. As an example, it would make that a request.')
        else:
            for other_file in its_homes - {file, *own}:
                export.removed[other_file] |= keys & exported[other_file]
            if file in its_homes:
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
