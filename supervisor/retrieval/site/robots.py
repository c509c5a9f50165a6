"""What a site asks of crawlers: robots.txt (RFC 9309), and the `noindex` marks of single pages."""

from protego import Protego
from selectolax.lexbor import LexborHTMLParser

from supervisor.retrieval.site.client import AGENT, MOST_BYTES, Failed, Fetched, LeftOut, SiteClient, answered
from supervisor.retrieval.site.scope import Scope

PARSED_BYTES = 512_000
NOT_INDEXED = {"noindex", "none"}
WITH_A_VALUE = {"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"}


async def read_rules(client: SiteClient, scope: Scope) -> Protego:
    """A file that is not there allows everything, and one that cannot be reached allows nothing."""
    url = scope.sitemap.join("/robots.txt")
    try:
        fetched = await client.get(url, MOST_BYTES)
    except (Failed, LeftOut) as cause:
        raise Failed(f"{url}: {cause}") from None
    if fetched.response.is_client_error:
        return Protego.parse("")
    if not fetched.response.is_success:
        raise Failed(f"{url}: {answered(fetched.response)}")
    return Protego.parse(fetched.content[:PARSED_BYTES].decode("utf-8-sig", "replace"))


def is_noindex(fetched: Fetched, *, is_html: bool) -> bool:
    marks = fetched.response.headers.get_list("X-Robots-Tag")
    if is_html:
        head = fetched.content[:PARSED_BYTES].lower().partition(b"<body")[0]
        tags = LexborHTMLParser(head).css(f"meta[name=robots], meta[name={AGENT}]")
        marks += [tag.attrs.get("content") or "" for tag in tags]
    return any(map(_forbids, marks))


def _forbids(mark: str) -> bool:
    """As in "noindex, follow", or "somebot: noindex", which holds for that crawler alone."""
    is_for_us = True
    for rule in mark.lower().split(","):
        name, colon, rest = (part.strip() for part in rule.partition(":"))
        if name in WITH_A_VALUE:
            continue
        is_for_us = name == AGENT if colon else is_for_us
        if is_for_us and NOT_INDEXED.intersection((rest if colon else name).split()):
            return True
    return False
