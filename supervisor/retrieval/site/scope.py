"""Which addresses belong to a source."""

from urllib.parse import unquote

from httpx2 import URL, InvalidURL

from supervisor.workspace.indexes import Site

LONGEST_ADDRESS = 2000


class Scope:
    def __init__(self, site: Site) -> None:
        self.sitemap = URL(site.address)
        self._under, self._excepted = _segments(site.under), [_segments(path) for path in site.excepted]

    def on_host(self, address: str, base: URL) -> URL | None:
        """None for any other host or port. A site that is named with https is never asked without it."""
        try:
            url = base.join(address.strip()).copy_with(fragment=None)
        except (InvalidURL, ValueError):
            return None
        if url.scheme not in ("http", "https") or url.userinfo or len(str(url)) > LONGEST_ADDRESS:
            return None
        if (url.raw_host, url.port) != (self.sitemap.raw_host, self.sitemap.port):
            return None
        return url.copy_with(scheme="https") if self.sitemap.scheme == "https" else url

    def holds(self, url: URL) -> bool:
        path = _segments(url.raw_path.decode().partition("?")[0])
        # An escaped `..` passes for a name here, and the server may take it for a step up.
        if any(segment.partition(";")[0] in (".", "..") for segment in path):
            return False
        return _starts(path, self._under) and not any(_starts(path, excepted) for excepted in self._excepted)


def _segments(path: str) -> list[str]:
    return [segment for segment in unquote(path).replace("\\", "/").split("/") if segment]


def _starts(path: list[str], start: list[str]) -> bool:
    return path[: len(start)] == start
