"""semantic-router, with the product's ONNX encoder and the sample shop's examples: a route for each agent.

python -m benchmarks.bench.peers.with_semantic_router SHOP.json
"""

import asyncio
import json
import sys
from collections import defaultdict
from pathlib import Path

from semantic_router import IndexedRouter, Route
from semantic_router.encoders import DenseEncoder

from benchmarks.bench.routing_worker import answer_lines
from supervisor.encoder import Encoder

shop = json.loads(Path(sys.argv[1]).read_text())
encoder = Encoder(shop["encoder"], Path(shop["cache_dir"]))


class SameEncoder(DenseEncoder):
    def __call__(self, docs: list[str]) -> list[list[float]]:
        return encoder.encode(docs).tolist()

    async def acall(self, docs: list[str]) -> list[list[float]]:
        return self(docs)


utterances = defaultdict(list)
for text, agent in shop["examples"]:
    utterances[agent].append(text)
# Out of scope is a route with examples of its own, so no threshold is needed to turn a message away.
router = IndexedRouter(
    encoder=SameEncoder(name=shop["encoder"]),
    routes=[Route(name=agent, utterances=texts) for agent, texts in utterances.items()],
    aggregation="sum",
)


async def route(message: str) -> list[str]:
    return [(await router.acall(message)).name or "out_of_scope"]


if __name__ == "__main__":
    asyncio.run(answer_lines(route))
