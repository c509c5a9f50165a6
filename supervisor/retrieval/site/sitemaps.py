"""The pages that a sitemap lists, through any sitemap indexes (sitemaps.org)."""

import codecs
import gzip
import io
import zlib
from dataclasses import dataclass, field

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, XMLParser
from httpx2 import URL

from supervisor.retrieval.site.client import MOST_BYTES, Failed, LeftOut, SiteClient, answered
from supervisor.retrieval.site.scope import Scope

MOST_SITEMAPS = 1000
DEEPEST_ELEMENT = 20
GZIP = b"\x1f\x8b"
NO_SITEMAP = "it is no sitemap"


@dataclass
class Listing:
    pages: dict[URL, URL] = field(default_factory=dict)
    """Those in the scope, each with the sitemap that names it."""
    empty: set[str] = field(default_factory=set)
    """The sitemaps that name nothing at all."""
    elsewhere: int = 0
    """Addresses on other hosts, of pages or of sitemaps."""
    first_elsewhere: str = ""


async def read_listing(client: SiteClient, scope: Scope, most_pages: int) -> Listing:
    """All of it or `Failed`: a page that a partial listing lacks would be taken for removed."""
    listing, sitemaps = Listing(), [scope.sitemap]
    for sitemap in sitemaps:
        try:
            fetched = await client.get(sitemap, MOST_BYTES)
            if fetched.response.status_code != 200:
                raise Failed(answered(fetched.response))
            is_index, addresses = entries(fetched.content)
        except (Failed, LeftOut) as cause:
            raise Failed(f"{sitemap}: {cause}") from None
        if not addresses:
            listing.empty.add(str(sitemap))
        for address in addresses:
            if not (url := scope.on_host(address, fetched.url)):
                listing.elsewhere += 1
                listing.first_elsewhere = listing.first_elsewhere or address[:200]
            elif is_index and url not in sitemaps:
                sitemaps.append(url)
            elif not is_index and scope.holds(url):
                listing.pages.setdefault(url, sitemap)
            if len(sitemaps) > MOST_SITEMAPS:
                raise Failed(f"it leads to more than {MOST_SITEMAPS:,} sitemaps; name one of them")
            if len(listing.pages) > most_pages:
                raise Failed(f"it lists more than {most_pages:,} pages; narrow `under`, or raise `max_pages`")
    return listing


def entries(content: bytes) -> tuple[bool, list[str]]:
    """Whether it is an index of sitemaps, and its addresses. It is XML or an address to a line, gzipped or not."""
    content = _unpacked(content).removeprefix(codecs.BOM_UTF8).lstrip()
    if not content or content.startswith((b"http://", b"https://")):
        return False, [line.strip() for line in content.decode(errors="replace").splitlines() if line.strip()]
    parser = XMLParser(target=(found := _Locations()))
    try:
        parser.feed(content)
        parser.close()
    except DefusedXmlException:
        raise Failed(f"{NO_SITEMAP}: it declares entities") from None
    except (ParseError, ValueError, LookupError) as error:
        raise Failed(f"{NO_SITEMAP}, or is damaged: {error}") from None
    return found.is_index, found.addresses


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(GZIP):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Failed("it cannot be unpacked") from None
    if len(content) > MOST_BYTES:
        raise Failed(f"it is larger than {MOST_BYTES // 2**20} MB when unpacked")
    return content


class _Locations:
    """Takes the parser's events, so that no tree is built. The <loc> of an image or a video lies deeper."""

    def __init__(self) -> None:
        self.is_index = False
        self.addresses: list[str] = []
        self._open: list[str] = []
        self._text: list[str] = []

    def start(self, tag: str, _: object) -> None:
        self._open.append(name := tag.rpartition("}")[2])
        if len(self._open) == 1:
            if name not in ("urlset", "sitemapindex"):
                raise Failed(f"{NO_SITEMAP}: it starts with <{name[:40]}>")
            self.is_index = name == "sitemapindex"
        if len(self._open) > DEEPEST_ELEMENT:
            raise Failed(f"{NO_SITEMAP}: it is nested more than {DEEPEST_ELEMENT} deep")

    def data(self, text: str) -> None:
        if self._open[2:] == ["loc"]:
            self._text.append(text)

    def end(self, _: str) -> None:
        if self._open[2:] == ["loc"]:
            if address := "".join(self._text).strip():
                self.addresses.append(address)
            self._text.clear()
        self._open.pop()

    def close(self) -> None:
        pass
