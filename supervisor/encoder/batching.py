"""Encodes for many requests at once, off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from supervisor.encoder.runtime import BATCH, Encoder, Tokens, Vectors


class BatchedEncoder:
    """Nothing waits for a batch to fill: whatever arrives while one runs makes the next."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self.bag_of = encoder, encoder.bag_of
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="encoder")
        self._waiting: list[tuple[str, asyncio.Future[Vectors]]] = []
        self._working: asyncio.Task[None] | None = None

    def encode(self, text: str) -> asyncio.Future[Vectors]:
        vector: asyncio.Future[Vectors] = asyncio.get_running_loop().create_future()
        self._waiting.append((text, vector))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        return vector

    async def tokens_of(self, text: str) -> Tokens:
        """Alone, since the others in a batch would change how its values are rounded."""
        return (await asyncio.wrap_future(self._thread.submit(self._encoder.tokens_of, [text])))[0]

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _work(self) -> None:
        while self._waiting:
            batch = [entry for entry in self._waiting[:BATCH] if not entry[1].done()]
            del self._waiting[:BATCH]
            encoding = self._thread.submit(self._encoder.encode, [text for text, _ in batch])
            await asyncio.wait([done := asyncio.wrap_future(encoding)])
            for row, (_, vector) in enumerate(batch):
                if vector.done():
                    continue
                if error := done.exception():
                    vector.set_exception(error)
                else:
                    vector.set_result(done.result()[row])
