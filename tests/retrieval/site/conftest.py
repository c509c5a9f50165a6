import hashlib

import pytest

from supervisor.retrieval.site import client
from supervisor.retrieval.site.mirror import Mirror
from supervisor.retrieval.site.sources import visit_sources
from supervisor.workspace.indexes import IndexSpec
from tests.support.servers import MockService

HTML = {"Content-Type": "text/html; charset=utf-8"}


class HelpSite(MockService):
    """Serves `texts` as pages with an ETag, and lists them. `answers` overrules that for a path."""

    def __init__(self, home):
        super().__init__(self._answer)
        self.home, self.answers = home, {}
        self.texts = {"/help/wrap": "Gift wrapping costs $4 a parcel.", "/help/vans": "Our vans run on Saturdays."}

    def _answer(self, request):
        if given := self.answers.get(request.path) or self.answers.get("*"):
            return given(request) if callable(given) else given
        if request.path == "/sitemap.xml":
            return self.sitemap(*self.texts)
        if request.path not in self.texts:
            return 404, b""
        tag = {"ETag": f'"{hashlib.sha256(self.texts[request.path].encode()).hexdigest()}"'}
        if request.headers.get("if-none-match") == tag["ETag"]:
            return 304, b"", tag
        return self.page(self.texts[request.path], headers=tag)

    def page(self, text, head="", headers=()):
        body = f"<nav><a href='/'>Home</a></nav><main><h1>Help</h1><p>{text}</p></main><footer>Imprint</footer>"
        return 200, f"<!doctype html><head>{head}</head><body>{body}".encode(), HTML | dict(headers)

    def sitemap(self, *paths, root="urlset", entry="url"):
        entries = "".join(f"<{entry}><loc>{self.url * p.startswith('/')}{p}</loc></{entry}>" for p in paths)
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()

    def index_of(self, *paths):
        return self.sitemap(*paths, root="sitemapindex", entry="sitemap")

    def spec(self, **keys):
        return IndexSpec(access="public", sources=[{"sitemap": f"{self.url}/sitemap.xml", "under": "/help/"} | keys])

    def visit(self, **keys):
        self.received.clear()
        return visit_sources(self.spec(**keys), self.home)[0]

    def held(self, **keys):
        """The text of each page in the mirror, by its path."""
        mirror = Mirror(self.home)
        return {
            page.url.removeprefix(self.url): " ".join(section.text for section in mirror.read(page).sections).strip()
            for page in mirror.pages(self.spec(**keys).sources[0])
        }

    @property
    def asked(self):
        return [request.path for request in self.received]


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "RETRY_WAITS", (0, 0))
    with HelpSite(tmp_path / "data/indexes/help") as served:
        yield served
