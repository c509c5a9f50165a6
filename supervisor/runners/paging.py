"""Gathers the pages of a list. It is whole only once a page has said that it is the last."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import httpx2

from supervisor.errors import ToolFailed
from supervisor.runners.outgoing import bracketed, filled
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.signals import objects_in, signals
from supervisor.templates import evaluate, names_in, strings_in
from supervisor.values import plain
from supervisor.workspace.base import VARIABLE
from supervisor.workspace.http import Http, NextPage

MAX_PAGES = 200
MAX_BYTES = 10_000_000


@dataclass(frozen=True)
class Page:
    response: httpx2.Response
    result: Result


def next_link(response: httpx2.Response) -> str | None:
    """A link may have several relations, in any letter case (RFC 8288)."""
    links = response.links.values()
    return next((link["url"] for link in links if "next" in link.get("rel", "").lower().split()), None)


def total_count(response: httpx2.Response) -> int:
    total = response.headers.get("x-total-count", "")[:12]
    return int(total) if total.isdecimal() else 0


class Pages:
    """Where the list cannot be followed to its end, a method raises `ToolFailed`, and the result is cut."""

    def __init__(self, spec: Http, call: Invocation, first: Page) -> None:
        self._spec, self._call, self._first, self._last = spec, call, first, first
        self._rows, self._size, self._has_ended = list(first.result.rows), len(first.response.content), False
        self._asked = {(first.response.url, first.response.request.content)}

    def add(self, page: Page) -> None:
        if page.response.status_code == 404:
            raise ToolFailed("the next page is not found")
        if page.result.rows and page.result.rows == self._last.result.rows:
            raise ToolFailed("the next page repeats the last, so the service does not take `next` as it is written")
        self._last, self._size = page, self._size + len(page.response.content)
        self._rows += page.result.rows

    def next_request(self) -> httpx2.Request | None:
        if not (request := self._following(self._spec.next) if self._spec.next else None):
            self._has_ended = True
            return None
        if len(self._rows) >= max(self._call.most_rows or 0, self._call.tool.max_rows):
            return None
        if len(self._asked) >= MAX_PAGES or self._size > MAX_BYTES:
            raise ToolFailed(f"it has over {MAX_PAGES} pages or {MAX_BYTES:,} bytes")
        if (request.url, request.content) in self._asked:
            raise ToolFailed("the next page is one that was read before")
        self._asked.add((request.url, request.content))
        return request

    def result(self) -> Result:
        # With one page, any sign of more counts: `next` may not fit the service.
        says_more = self._last.result.cut if self._last is self._first else self._lacks_rows()
        return replace(self._first.result, rows=self._rows, cut=says_more or not self._has_ended)

    def _lacks_rows(self) -> bool:
        """A last page still gives the whole list's total, which is a sign of more only if it was not reached."""
        words, count = signals("paging"), len(self._rows)
        said = [pair for each in objects_in(self._last.result.raw, through_lists=False) for pair in each.items()]
        totals = [value for key, value in said if key in {"total", *words["totals"]} and type(value) is int]
        goes_on = any(value is True for key, value in said if key in words["more"])
        if not self._last.result.rows:  # a filter can leave a page empty in the middle of a list
            goes_on |= any(value for key, value in said if key in words["next"])
        return goes_on or max([total_count(self._last.response), *totals]) > count

    def _following(self, way: NextPage) -> httpx2.Request | None:
        first, last = self._first.response.request, self._last
        if last.result.raw is None and not way.url:
            return None
        known = {"result": _lenient(last.result.raw), "rows": self._rows, "page": len(self._asked)}
        scope = self._call.scope | known
        if way.condition and not evaluate(way.condition, scope):
            return None
        if way.url:
            address = next_link(last.response) if way.url.lower() == "link" else _at(last.result.raw, way.url)
            return _like(first, self._on_the_same_host(address), first.content) if address else None
        if not last.result.rows and not way.condition:  # numbered pages end with an empty one
            return None
        query, body = (
            {key: plain(evaluate(source, scope)) for key, source in part.items()} for part in (way.query, way.body)
        )
        if any(value in (None, "") for value in [*query.values(), *body.values()]):
            return None
        content = _with(first.content, body) if body else first.content
        return _like(first, first.url.copy_merge_params(bracketed(query)), content)

    def _on_the_same_host(self, address: Any) -> httpx2.URL:
        """The request carries credentials, and the tool was configured for one host."""
        first = self._first.response.url
        try:
            if not isinstance(address, str) or not {"/", "?"} & set(address):
                raise ToolFailed("`next` does not lead to an address. For a cursor, use `query` under `next`")
            url = self._last.response.url.join(address)
            if (url.scheme, url.host, url.port) != (first.scheme, first.host, first.port):
                raise ToolFailed("the next page is on another host")
            url = first.copy_with(raw_path=url.raw_path)
        except (httpx2.InvalidURL, ValueError):
            raise ToolFailed("the next page's address cannot be read") from None
        dropped = {name: value for name, value in self._vital_query().items() if name not in url.params}
        return url.copy_merge_params(dropped) if dropped else url

    def _vital_query(self) -> dict[str, Any]:
        """The keys that name the caller or hold a variable. Without them, a page could list everyone's rows."""
        identity = {"user_id", *self._call.caller.claims}
        vital = {
            name: shape
            for name, shape in self._spec.query.items()
            if any(VARIABLE.search(text) or names_in(text) & identity for text in strings_in(shape))
        }
        return bracketed(filled(vital, self._call.scope))


class _Lenient(dict[str, Any]):
    """A key that an answer lacks is null, since a last page often leaves its cursor out."""

    def __missing__(self, key: str) -> None:
        return None


def _lenient(value: Any) -> Any:
    return _Lenient({key: _lenient(inner) for key, inner in value.items()}) if isinstance(value, dict) else value


def _at(value: Any, path: str) -> Any:
    """A key may itself hold a dot, as `@odata.nextLink` does."""
    if not isinstance(value, dict):
        return None
    step, _, rest = path.partition(".")
    return value[path] if path in value else _at(value.get(step), rest)


def _with(content: bytes, changes: Mapping[str, Any]) -> bytes:
    body = json.loads(content)
    for path, value in changes.items():
        *steps, key = path.split(".")
        holder = body
        for step in steps:
            if not isinstance(holder := holder.setdefault(step, {}), dict):
                raise ToolFailed(f"the request's `json` has no object at `{step}`")
        holder[key] = value
    return json.dumps(body).encode()


def _like(first: httpx2.Request, url: httpx2.URL, content: bytes) -> httpx2.Request:
    headers = [(name, value) for name, value in first.headers.raw if name.lower() != b"content-length"]
    return httpx2.Request(first.method, url, headers=headers, content=content, extensions=dict(first.extensions))
