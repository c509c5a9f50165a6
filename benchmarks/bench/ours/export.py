"""Writes what the peers share with the sample shop: its database, and shop.json.

python -m benchmarks.bench.ours.export FOLDER
"""

import json
import sys
from pathlib import Path

from supervisor.app import build
from supervisor.settings import load_settings
from supervisor.understanding.routing.examples import agent_of_labels, training_examples
from supervisor.workspace.sample import sample_folder


def passages(folder: Path) -> list[dict[str, str]]:
    """One for each section of the help pages."""
    sections = [part for page in sorted(folder.rglob("*.md")) for part in page.read_text("utf-8").split("\n## ")[1:]]
    titled = [section.strip().partition("\n") for section in sections]
    return [{"id": f"p{n}", "title": title, "text": text} for n, (title, _, text) in enumerate(titled)]


def export(folder: Path) -> None:
    settings = load_settings(workspace=sample_folder(), data_dir=folder)
    workspace = build(settings).workspace
    agent_of = agent_of_labels(workspace)
    shop = {
        "encoder": settings.encoder,
        "cache_dir": str(settings.cache_dir),
        "agents": {
            name: agent.model_dump(include={"description", "instructions", "tools"})
            for name, agent in workspace.agents.items()
        },
        "tools": {
            name: {"description": tool.manual(), "sql": tool.sql and tool.sql[0].run}
            for name, tool in workspace.tools.items()
        },
        "examples": [(example.text, agent_of[example.label]) for example in training_examples(workspace)],
        "passages": passages(workspace.root / "indexes"),
    }
    (folder / "shop.json").write_text(json.dumps(shop))


if __name__ == "__main__":
    export(Path(sys.argv[1]))
