"""Keeps another service's answer within a size, as it is read and as it is unpacked."""

import zlib
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache
from typing import Any

from httpx2 import ReadError

Hooks = dict[str, list[Callable[[Any], Awaitable[None]]]]
ANY_ZLIB_HEADER = zlib.MAX_WBITS | 32


class TooLong(ReadError):
    pass


def bounded(most_bytes: int) -> Hooks:
    """Event hooks for an HTTP client. Past the limit, reading raises `TooLong`."""

    async def on_request(request: Any) -> None:
        request.headers["Accept-Encoding"] = "gzip"

    async def on_response(response: Any) -> None:
        encoding, kind = response.headers.pop("Content-Encoding", "").strip().lower(), response.stream.__class__
        response.stream = _passing_for(kind)(response.stream, encoding, most_bytes)

    return {"request": [on_request], "response": [on_response]}


class _Stream:
    def __init__(self, inner: Any, encoding: str, most_bytes: int) -> None:
        self._inner, self._encoding, self._most = inner, encoding, most_bytes

    async def __aiter__(self) -> AsyncIterator[bytes]:
        if self._encoding not in ("", "identity", "gzip", "deflate"):
            raise ReadError("the answer is packed in a way that was not asked for")
        unpacker = zlib.decompressobj(ANY_ZLIB_HEADER) if self._encoding in ("gzip", "deflate") else None
        size = 0
        async for packed in self._inner:
            try:
                chunk = unpacker.decompress(packed, self._most + 1 - size) if unpacker else packed
            except zlib.error:
                raise ReadError("the answer cannot be unpacked") from None
            if (size := size + max(len(chunk), len(packed))) > self._most:
                raise TooLong(f"the answer is over {self._most:,} bytes")
            yield chunk

    async def aclose(self) -> None:
        await self._inner.aclose()


@cache
def _passing_for(kind: type) -> type:
    """A client takes only a stream of its own library's, and some providers' SDKs bring another library."""
    return type("BoundedStream", (_Stream, *kind.__bases__), {})
