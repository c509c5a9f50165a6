"""One visit to one source. A page is forgotten only where the site says plainly that it is gone."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field

from httpx2 import URL
from rich.progress import Progress

from supervisor.retrieval.site.client import AGENT, Failed, LeftOut, SiteClient, Stopped
from supervisor.retrieval.site.mirror import Mirror, Page
from supervisor.retrieval.site.pages import Pages
from supervisor.retrieval.site.robots import read_rules
from supervisor.retrieval.site.scope import Scope
from supervisor.retrieval.site.sitemaps import Listing, read_listing
from supervisor.workspace.indexes import Site

MOST_FAILURES_IN_A_ROW = 20
MANY_LOST = 10


@dataclass
class VisitReport:
    sitemap: str
    pages: int = 0
    """That the source has now."""
    changed: int = 0
    removed: int = 0
    skipped: list[str] = field(default_factory=list)
    """An "address: cause" line for each page that is listed and not in the index."""
    failures: list[str] = field(default_factory=list)


class Visit:
    def __init__(self, site: Site, mirror: Mirror, bars: Progress) -> None:
        self._site, self._scope, self._mirror, self._bars = site, Scope(site), mirror, bars
        self._task = bars.add_task(f"Visiting {self._scope.sitemap.host}{site.under}", total=None)
        self._known = {page.url: page for page in mirror.pages(site)}
        self._settled: dict[str, Page | None] = {}
        """By the address in the sitemap. None for a page that is left out."""
        self._failures_in_a_row = 0
        self._report = VisitReport(site.address, pages=len(self._known))

    async def run(self) -> VisitReport:
        client, listing = SiteClient(self._scope), None
        try:
            async with client.http, asyncio.timeout(self._site.max_seconds):
                rules = await read_rules(client, self._scope) if self._site.robots == "obey" else None
                client.delay = (rules and rules.crawl_delay(AGENT)) or 0
                listing = self._believed(await read_listing(client, self._scope, self._site.max_pages))
                await self._fetch_all(listing, Pages(client, self._scope, rules, self._mirror, self._known))
        except TimeoutError:
            self._report.failures.append(f"the visit reached `max_seconds`, {self._site.max_seconds:g}")
        except Failed as cause:
            self._report.failures.append(str(cause))
        if listing:
            self._save(listing)
        return self._report

    def _believed(self, listing: Listing) -> Listing:
        elsewhere = f"{listing.elsewhere:,} of its addresses are on another host, such as {listing.first_elsewhere!r}"
        if not listing.pages:
            raise Failed(f"it lists no page under {self._site.under}" + f"; {elsewhere}" * bool(listing.elsewhere))
        for page in self._known.values():
            if page.sitemap in listing.empty and URL(page.listed) not in listing.pages:
                raise Failed(f"{page.sitemap}: it is suddenly empty")
        if listing.elsewhere:
            self._report.skipped.append(f"{self._site.address}: {elsewhere}")
        return listing

    async def _fetch_all(self, listing: Listing, pages: Pages) -> None:
        # The longest unseen go first, so that a visit which runs out of time is continued by the next.
        checked = {page.listed: page.checked_at for page in self._known.values()}
        waiting = iter(sorted(listing.pages.items(), key=lambda entry: checked.get(str(entry[0]), 0)))
        self._bars.update(self._task, total=len(listing.pages))
        try:
            async with asyncio.TaskGroup() as fetchers:
                for _ in range(self._site.requests_at_once):
                    fetchers.create_task(self._fetch_each(waiting, pages))
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    async def _fetch_each(self, waiting: Iterator[tuple[URL, URL]], pages: Pages) -> None:
        for url, sitemap in waiting:
            try:
                self._settled[str(url)] = await pages.fetch(url, sitemap)
            except LeftOut as cause:
                self._settled[str(url)] = None
                self._report.skipped.append(f"{url}: {cause}")
            except Stopped:
                raise
            except Failed as cause:
                self._report.failures.append(f"{url}: {cause}")
            self._failures_in_a_row = 0 if str(url) in self._settled else self._failures_in_a_row + 1
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                raise Stopped(f"{MOST_FAILURES_IN_A_ROW} pages in a row failed, so the rest were not asked for")
            self._bars.advance(self._task)

    def _save(self, listing: Listing) -> None:
        listed = set(map(str, listing.pages))
        expected = [page for page in self._known.values() if page.listed in listed or page.url in listed]
        kept = [page for page in expected if {page.listed, page.url} & listed - self._settled.keys()]
        found = [*kept, *filter(None, self._settled.values())]
        if doubt := _doubt(expected, found):
            self._report.failures.append(doubt)
            return
        pages = {page.url: page for page in found}
        self._mirror.replace_pages(self._site, pages.values())
        before = {page.version for page in self._known.values()}
        self._report.pages = len(pages)
        self._report.changed = sum(page.version not in before for page in pages.values())
        self._report.removed = len(self._known.keys() - pages.keys())


def _doubt(expected: list[Page], found: list[Page]) -> str | None:
    """A site that is broken, behind a sign-in or blocking us answers alike for the pages that it still lists."""
    before, now = (len({page.content for page in pages}) for pages in (expected, found))
    if not now:
        return "none of its pages could be fetched"
    if now == 1 < before and (len(found) > 2 or len({page.url for page in found}) > 1):
        return "all of its pages are suddenly the same page"
    if before - now >= max(MANY_LOST, now):
        return f"{before - now:,} of the {before:,} pages that it still lists are suddenly gone, or all alike"
    return None
