"""Fetches one page into the mirror, unless it has not changed."""

import codecs
import time
from collections.abc import Mapping
from pathlib import PurePosixPath

from httpx2 import URL, Headers
from protego import Protego

from supervisor.retrieval.site.client import AGENT, Failed, Fetched, LeftOut, SiteClient, answered, timestamp
from supervisor.retrieval.site.mirror import HTML, Mirror, Page
from supervisor.retrieval.site.robots import is_noindex
from supervisor.retrieval.site.scope import Scope

MOST_PAGE_BYTES = 10 * 2**20
GONE = (401, 403, 404, 410, 451)
KINDS = {
    "text/html": HTML,
    "application/xhtml+xml": HTML,
    "text/markdown": ".md",
    "text/plain": ".txt",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
TEXT_KINDS = (HTML, ".md", ".txt")
UNNAMED_TYPES = ("", "application/octet-stream", "binary/octet-stream")
MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Browsers read these names as a wider encoding, and pages count on that.
AS_BROWSERS_READ = {"ascii": "cp1252", "iso8859-1": "cp1252", "euc_kr": "cp949", "shift_jis": "cp932", "gb2312": "gbk"}


class Pages:
    def __init__(
        self, client: SiteClient, scope: Scope, rules: Protego | None, mirror: Mirror, known: Mapping[str, Page]
    ) -> None:
        self._client, self._scope, self._rules, self._mirror, self._known = client, scope, rules, mirror, known

    async def fetch(self, listed: URL, sitemap: URL) -> Page:
        """Raises `LeftOut` or `Failed`."""
        fetched = await self._client.get(listed, MOST_PAGE_BYTES, self._headers_for)
        response, known = fetched.response, self._known.get(str(fetched.url))
        if response.status_code in GONE:
            raise LeftOut(answered(response))
        if response.status_code != 200 and not (response.status_code == 304 and known):
            raise Failed(answered(response))
        if known and response.status_code == 304:
            page = known
        elif not fetched.content.strip():
            raise Failed("the answer is empty")
        else:
            page = self._saved(fetched)
        return page.model_copy(update={"listed": str(listed), "sitemap": str(sitemap), "checked_at": time.time()})

    def _headers_for(self, url: URL) -> Mapping[str, str]:
        if not self._scope.holds(url):
            raise LeftOut(f"it redirects to {url}, which is no page of this source")
        if self._rules and not self._rules.can_fetch(str(url), AGENT):
            raise LeftOut("robots.txt disallows it")
        known = self._known.get(str(url))
        return {"Accept": "text/html, */*;q=0.5", **(known.validators if known else {})}

    def _saved(self, fetched: Fetched) -> Page:
        kind = _kind(fetched)
        if self._rules and is_noindex(fetched, is_html=kind == HTML):
            raise LeftOut("it is marked noindex")
        return Page(
            url=str(fetched.url),
            listed="",
            sitemap="",
            kind=kind,
            charset=_charset(fetched) if kind in TEXT_KINDS else None,
            content=self._mirror.add(fetched.content),
            validators=_validators(fetched.response.headers),
        )


def _kind(fetched: Fetched) -> str:
    named = fetched.response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    suffix = PurePosixPath(fetched.url.path).suffix.lower() or HTML
    if named in UNNAMED_TYPES and suffix in KINDS.values():
        return suffix
    if named not in KINDS:
        raise LeftOut(f"its type, {named[:80]!r}, is not read")
    return KINDS[named]


def _charset(fetched: Fetched) -> str | None:
    """The header's, which a byte order mark overrules. With none, the page itself says."""
    if fetched.content.startswith(MARKS):
        return None
    try:
        name = codecs.lookup(fetched.response.charset_encoding or "").name
        b" ".decode(name, "replace")  # some codecs are not for text
    except (LookupError, ValueError):
        return None
    return AS_BROWSERS_READ.get(name, name)


def _validators(headers: Headers) -> dict[str, str]:
    tag, modified = headers.get("ETag", ""), headers.get("Last-Modified", "")
    # A page that is sent in the second of its change can change again under the same date.
    if (timestamp(modified) or 0) >= (timestamp(headers.get("Date", "")) or time.time() - 1):
        modified = ""
    found = {"If-None-Match": tag, "If-Modified-Since": modified}
    return {name: value for name, value in found.items() if value and value.isascii()}
