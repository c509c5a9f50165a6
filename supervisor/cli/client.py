"""Talks to a running server, for the commands that are its clients."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx2

from supervisor.errors import SetupError, SupervisorError
from supervisor.identity import mint_token
from supervisor.settings import DAY, load_settings


class Api:
    def __init__(self, url: str, token: str | None, user: str, roles: list[str], data_dir: Path | None) -> None:
        self._url, token = url.rstrip("/"), token and token.strip()
        if token and not (token.isascii() and token.isprintable()):  # httpx2 would quote it in its error
            raise SetupError("The token is not a JWT.")
        self._headers = {
            "Authorization": f"Bearer {token or mint_token(load_settings(data_dir=data_dir), user, roles, DAY)}"
        }

    def call(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        try:
            response = httpx2.request(
                method, f"{self._url}/v1{path}", json=body, params=given, headers=self._headers, timeout=120
            )
            answer = response.json()
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise SetupError(f"No supervisor answers at {self._url} ({error}). Start it, or give --url.") from None
        ours = "x-request-id" in response.headers or response.headers.get("content-type") == "application/problem+json"
        if not ours or not isinstance(answer, dict):
            raise SetupError(f"What answers at {self._url} is no supervisor (HTTP {response.status_code}).")
        if response.is_error:
            hint = " Give --token, or the server's --data-dir." if response.status_code == 401 else ""
            raise SupervisorError(printable(f"{answer.get('detail')}{hint}"), code=answer.get("code"))
        return answer

    def items(self, path: str, **query: Any) -> Iterator[Any]:
        page: dict[str, Any] = {"next": None}
        while True:
            page = self.call("GET", path, cursor=page["next"], limit=200, **query)
            yield from page["items"]
            if not page["next"]:
                return


def printable(text: object) -> str:
    """Customers' text must not be able to send escape codes to a terminal."""
    return "".join(character if character.isprintable() or character == "\n" else " " for character in str(text))
