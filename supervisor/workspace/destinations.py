"""Where and to whom a tool's calls go, as the environment now has it. Credentials are no part of that."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from supervisor.templates import ONE_EXPRESSION
from supervisor.workspace.base import VARIABLE, expand
from supervisor.workspace.http import OAuth
from supervisor.workspace.kinds import McpServer
from supervisor.workspace.spelling import spaced
from supervisor.workspace.tools import Tool

URL = re.compile(r"(\w[\w+.-]*://)(?:[^/?#]*@)?([^/?#]*)([^?#]*)\??([^#]*)")


def destination_of(tool: Tool, servers: Mapping[str, McpServer]) -> list[Any]:
    if http := tool.http:
        client = [_client(http.oauth)] if http.oauth else []
        return [_address(http.url), *_variables([http.headers, http.query, http.body, http.form]), *client]
    if tool.mcp:
        server = servers[tool.mcp.server]
        command = [{_option(before, word): word} for before, word in pairwise(["", *(server.command or [])])]
        return [_address(server.url or ""), *_variables([server.headers, server.env, command, tool.mcp.arguments])]
    return []


def _client(oauth: OAuth) -> list[Any]:
    """Another client may be another account. Its secret can be renewed."""
    return [_address(oauth.token_url), *map(expand, [oauth.client_id, oauth.audience or "", *oauth.scope])]


def _option(before: str, word: str) -> str:
    """What names a word of a command, as in `--token=X` and `--token X`."""
    return word.partition("=")[0] if "=" in word else before if before.startswith("-") else ""


def _address(url: str) -> Any:
    """Every variable before the query counts, whatever its name: a token in a path can pick the recipient."""
    path, _, query = ONE_EXPRESSION.sub("_", url).partition("?")
    pairs = (pair.partition("=") for pair in query.split("&"))
    return _place(expand(path)), *_variables([{name: value or name} for name, _, value in pairs])


def _variables(shape: Any, name: str = "") -> Iterator[Any]:
    """Each text that has one, filled in. A credential is known by its own name, or by the key that holds it."""
    if isinstance(shape, dict):
        for key, inner in shape.items():
            yield from _variables(inner, str(key))
    elif isinstance(shape, list):
        for inner in shape:
            yield from _variables(inner, name)
    elif isinstance(shape, str) and VARIABLE.search(shape) and not _is_credential(name):
        yield _place(expand(VARIABLE.sub(lambda found: "" if _is_credential(found[1]) else found[0], shape)))


def _place(value: str) -> Any:
    """A URL loses its password, its keys and the slashes that change nothing. Any other value stays as it is."""
    if not (url := URL.match(value)):
        return value
    scheme, host, path, query = url.groups()
    kept = [pair for pair in query.split("&") if not _is_credential(pair.partition("=")[0])]
    return (scheme + host).lower(), [*filter(None, path.split("/"))], sorted(filter(None, kept))


def _is_credential(name: str) -> bool:
    return not _credential_words().isdisjoint([*spaced(name).split(), f"={spaced(name)}"])


@cache
def _credential_words() -> frozenset[str]:
    lines = Path(__file__).with_name("credentials.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
