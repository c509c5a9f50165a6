"""Keeps another service's answer within a size, as it is read and as it is unpacked."""

import zlib
from collections.abc import AsyncIterator, Awaitable, Callable
from types import ModuleType
from typing import Any

Hooks = dict[str, list[Callable[[Any], Awaitable[None]]]]
ANY_ZLIB_HEADER = zlib.MAX_WBITS | 32


def bounded(library: ModuleType, most_bytes: int) -> Hooks:
    """Event hooks for a client of `library`, which is httpx or httpx2. Past the limit, reading raises its `ReadError`.

    Their own decoders unpack each chunk whole, whatever it grows to.
    """

    class Stream(library.AsyncByteStream):  # type: ignore[misc,name-defined]
        def __init__(self, inner: Any, encoding: str) -> None:
            self._inner, self._encoding = inner, encoding

        async def __aiter__(self) -> AsyncIterator[bytes]:
            if self._encoding not in ("", "identity", "gzip", "deflate"):
                raise library.ReadError("the answer is packed in a way that was not asked for")
            unpacker = zlib.decompressobj(ANY_ZLIB_HEADER) if self._encoding in ("gzip", "deflate") else None
            size = 0
            async for packed in self._inner:
                try:
                    chunk = unpacker.decompress(packed, most_bytes + 1 - size) if unpacker else packed
                except zlib.error:
                    raise library.ReadError("the answer cannot be unpacked") from None
                if (size := size + max(len(chunk), len(packed))) > most_bytes:
                    raise library.ReadError(f"the answer is over {most_bytes:,} bytes")
                yield chunk

        async def aclose(self) -> None:
            await self._inner.aclose()

    async def on_request(request: Any) -> None:
        request.headers["Accept-Encoding"] = "gzip"

    async def on_response(response: Any) -> None:
        response.stream = Stream(response.stream, response.headers.pop("Content-Encoding", "").strip().lower())

    return {"request": [on_request], "response": [on_response]}
