"""Routing with few examples, and the time that a first build takes. docs/examples.md gives the method."""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from supervisor.caller import Caller
from supervisor.encoder import Encoder, Vectors
from supervisor.encoder.batching import BatchedEncoder
from supervisor.settings import Settings
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier, trained_weights
from supervisor.understanding.routing.features import script_of
from supervisor.understanding.routing.remarks import remark_weights
from supervisor.understanding.routing.router import Router
from supervisor.understanding.tagging.chains import trained_chains
from supervisor.workspace import Workspace
from supervisor.workspace.examples import Example
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.sample import sample_folder

PEOPLE = ("Ana", "Ben Ito", "Chloe", "Dev Rao", "Eli", "Farah", "Gus Lund")
TOOLS, EXAMPLES = 30, 20


class Remembering(BatchedEncoder):
    """Every draw is measured on the same messages."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self.known: dict[str, asyncio.Future[Vectors]] = {}

    def encode(self, text: str) -> asyncio.Future[Vectors]:
        if text not in self.known:
            self.known[text] = super().encode(text)
        return self.known[text]


def english(texts: list[str]) -> list[str]:
    return [text for text in texts if not script_of(text)]


def drawn(sample: Workspace, count: int, seed: int, agents: str) -> Workspace:
    """The sample in English alone, with `count` of each tool's examples. Titles and descriptions stay."""
    chance = random.Random(seed)

    def some(texts: list[str]) -> list[str]:
        return chance.sample(english(texts), min(count, len(english(texts))))

    for_agents = {"drawn": some, "none": lambda texts: [], "all": english}[agents]
    tools = {
        name: tool.model_copy(update={"requests": [Example(text=text) for text in some(tool.examples)]})
        for name, tool in sample.tools.items()
    }
    return replace(
        sample,
        config=sample.config.model_copy(update={"languages": ["en"]}),
        tools=tools,
        agents={
            n: agent.model_copy(update={"examples": for_agents(agent.examples)}) for n, agent in sample.agents.items()
        },
        built_in_examples={name: for_agents(texts) for name, texts in sample.built_in_examples.items()},
    )


async def marks(router: Router, rows: list[dict]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for row in rows:
        routes = await router.route(row["text"], Caller("c1"))
        routes = [route for route in routes if route.agent != "small_talk"] or routes
        right = {route.agent if route.is_request else "out_of_scope" for route in routes} <= set(row["routes"])
        sure = all(route.sure for route in routes)
        offered = any(agent in row["routes"] for route in routes for agent, _ in route.options)
        counts.update(
            rows=1,
            agent=right,
            tool=right and all(route.tool in row.get("tools", [route.tool]) for route in routes),
            sure=sure,
            right_and_sure=right and sure,
            offered=not sure and offered,
        )
    return counts


def figures(counts: Counter[str]) -> str:
    shares = {name: counts[name] / counts["rows"] for name in ("agent", "tool", "sure")}
    shares["right when sure"] = counts["right_and_sure"] / max(counts["sure"], 1)
    shares["offered when unsure"] = counts["offered"] / max(counts["rows"] - counts["sure"], 1)
    return "  ".join(f"{name} {share:.1%}" for name, share in shares.items())


async def measure(sample: Workspace, encoder: Encoder, cache_dir: Path, args: argparse.Namespace) -> None:
    rows = [json.loads(line) for line in args.file.read_text(encoding="utf-8").splitlines()]
    halves, remembering = {"odd rows": rows[::2], "even rows": rows[1::2]}, Remembering(encoder)
    quantities = Quantities(sample.words, sample.config.zone, sample.config.currency)
    for count in args.examples:
        totals = {name: Counter[str]() for name in halves}
        for seed in range(args.draws):
            workspace = drawn(sample, count, seed, args.agents)
            classifier = Classifier(trained_weights(workspace, encoder, cache_dir), remembering)
            for name, half in halves.items():
                totals[name] += await marks(Router(workspace, classifier, quantities), half)
        for name, counts in {**totals, "all": sum(totals.values(), Counter[str]())}.items():
            print(f"{count:3} to a tool, {name:10} {figures(counts)}", flush=True)
    remembering.close()


def time_a_build(sample: Workspace, encoder: Encoder, languages: list[str]) -> None:
    """All that is trained, from nothing but the exported encoder. Each tool is the sample's with a name to find."""
    tools = {}
    for number, tool in enumerate(islice(cycle(sample.tools.values()), TOOLS)):
        texts = english(tool.examples)[number // len(sample.tools) * EXAMPLES :][:EXAMPLES]
        name = f"{tool.name}_{number}"
        people = zip(texts, cycle(PEOPLE), strict=False)
        requests = [Example(text=f"{text}, for {person}", arguments={"person": [person]}) for text, person in people]
        parameters = tool.parameters | {"person": Parameter()}
        tools[name] = tool.model_copy(update={"name": name, "requests": requests, "parameters": parameters})
    agent = next(iter(sample.agents.values())).model_copy(update={"tools": [*tools], "examples": []})
    workspace = replace(
        sample,
        config=sample.config.model_copy(update={"languages": languages}),
        tools=tools,
        agents={agent.name: agent},
        built_in_examples={name: [] for name in sample.built_in_examples},
    )
    with tempfile.TemporaryDirectory() as cache:
        clock, cpu = time.monotonic(), time.process_time()
        trained_weights(workspace, encoder, Path(cache))
        remark_weights(workspace.words, encoder, Path(cache))
        trained_chains(workspace, encoder, Path(cache))
        took = f"{time.monotonic() - clock:.1f} s, {time.process_time() - cpu:.1f} s of CPU"
    print(f"{TOOLS} tools with {EXAMPLES} examples each, in {', '.join(languages)}: {took}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="JSON lines with text, routes and tools, for the sample")
    parser.add_argument("--examples", type=int, nargs="+", default=[5, 15], help="how many to a tool")
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument(
        "--agents", choices=["drawn", "none", "all"], default="drawn", help="the agents' and the handoff's own examples"
    )
    parser.add_argument("--build", nargs="+", metavar="LANGUAGE", help="time a first build in these languages")
    args = parser.parse_args()
    if not (args.file or args.build):
        parser.error("give a file of messages, or --build")
    settings = Settings()
    sample, encoder = load_workspace(sample_folder()), Encoder(settings.encoder, settings.cache_dir)
    if args.file:
        # A cache of its own, so that the draws do not push a served router out.
        asyncio.run(measure(sample, encoder, settings.cache_dir / "few-examples", args))
    if args.build:
        time_a_build(sample, encoder, args.build)


if __name__ == "__main__":
    main()
