import gzip
import threading
import time

import pytest
from httpx2 import URL

from supervisor.retrieval.site import client, sitemaps
from supervisor.retrieval.site.client import Failed
from supervisor.retrieval.site.scope import Scope
from supervisor.workspace.indexes import Site
from tests.support.servers import MockService

WRAP, VANS = "/help/wrap", "/help/vans"


def moved(location):
    return 301, b"", {"Location": location}


def test_a_changed_page_is_replaced_a_removed_one_forgotten_and_the_rest_not_sent_again(site):
    site.texts |= {"/help/hours": "We open at nine.", "/helpers": "We hire.", "/jobs": "We hire bakers."}
    assert (site.visit().changed, set(site.held())) == (3, {WRAP, VANS, "/help/hours"})
    site.texts[WRAP] = "Gift wrapping costs $6 a parcel."
    del site.texts[VANS]
    report = site.visit()
    assert (report.pages, report.changed, report.removed, report.failures) == (2, 1, 1, [])
    assert site.held() == {WRAP: "Gift wrapping costs $6 a parcel.", "/help/hours": "We open at nine."}
    assert all("if-none-match" in request.headers for request in site.received[2:])
    assert len(list(site.home.glob("site/contents/*"))) == 2


@pytest.mark.parametrize(("age", "is_trusted"), [(3600, True), (-2, False)])
def test_a_date_of_change_is_sent_back_only_if_it_is_past(site, age, is_trusted):
    date = time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(time.time() - age))
    sent = []
    page = site.page("Free.", headers={"Last-Modified": date})
    site.answers[WRAP] = lambda request: sent.append(request.headers.get("if-modified-since")) or page
    site.visit(), site.visit()
    assert sent == [None, date if is_trusted else None]


def test_an_index_leads_to_sitemaps_in_every_form_and_may_name_itself(site):
    site.texts["/help/hours"] = "We open at nine."
    with_picture = site.sitemap(VANS).replace(b"</url>", b"<i:image xmlns:i='i'><i:loc>/help/a</i:loc></i:image></url>")
    site.answers = {
        "/sitemap.xml": (200, gzip.compress(site.index_of("/a.xml.gz", "/more.xml")), {"Content-Encoding": "gzip"}),
        "/more.xml": site.index_of("/b.xml", "/c.txt", "/sitemap.xml"),
        "/a.xml.gz": gzip.compress(site.sitemap(f"{WRAP}#top", WRAP)),
        "/b.xml": b'\xef\xbb\xbf\n <?xml version="1.0"?>' + with_picture,
        "/c.txt": f"{site.url}/help/hours\r\n\r\n".encode(),
    }
    report = site.visit()
    assert (site.held(), report.skipped, report.failures) == (site.texts, [], [])
    assert len(site.asked) == len(set(site.asked))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<!doctype html><html><p>Sign in", "no sitemap"),
        (b"<html><body/></html>", "starts with <html>"),
        (b"<urlset><url><loc>/help/a</loc></url><url><lo", "damaged"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><urlset>&b;</urlset>', "entities"),
        (b"<urlset>" + b"<a>" * 100, "nested"),
        (gzip.compress(b"<urlset/>")[:-6], "cannot be unpacked"),
        (gzip.compress(b" " * 3_000_000), "larger than 2 MB when unpacked"),
    ],
    ids=range(7),
)
def test_a_broken_sitemap_is_refused_with_its_cause(content, cause, monkeypatch):
    monkeypatch.setattr(sitemaps, "MOST_BYTES", 2**21)
    with pytest.raises(Failed, match=cause):
        sitemaps.entries(content)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (lambda site: {"*": (503, b"")}, "robots.txt: the site answered 503"),
        (lambda site: {"*": site.HANG_UP}, "disconnected"),
        (lambda site: {"/sitemap.xml": (404, b"")}, "answered 404"),
        (lambda site: {"/sitemap.xml": site.sitemap()}, "lists no page under /help/"),
        (lambda site: {"/sitemap.xml": site.index_of("/a.xml", "/b.xml"), "/a.xml": site.sitemap(WRAP)}, "b.xml"),
        (lambda site: {"/robots.txt": b"User-agent: *\nDisallow: /"}, "none of its pages"),
        (lambda site: dict.fromkeys(site.texts, (403, b"")), "none of its pages"),
        (lambda site: dict.fromkeys(site.texts, moved("/sign-in")), "none of its pages"),
        (lambda site: dict.fromkeys(site.texts, site.page("Back soon.")), "the same page"),
        (lambda site: {WRAP: (200, b"")}, "empty"),
        (lambda site: {WRAP: moved(WRAP)}, "more than 5 times"),
        (lambda site: {WRAP: (429, b"", {"Retry-After": "3600"})}, "left alone"),
    ],
)
def test_a_failed_visit_keeps_the_old_pages_and_says_why(site, answers, cause):
    site.visit()
    site.answers = answers(site)
    report = site.visit()
    assert cause in report.failures[-1]
    assert (site.held(), report.pages, report.removed) == (site.texts, 2, 0)


def test_one_of_several_sitemaps_that_is_suddenly_empty_loses_nothing(site):
    site.answers = {"/sitemap.xml": site.index_of("/a", "/b"), "/a": site.sitemap(WRAP), "/b": site.sitemap(VANS)}
    site.visit()
    site.answers["/b"] = site.sitemap()
    assert (site.visit().failures, site.held()) == ([f"{site.url}/b: it is suddenly empty"], site.texts)
    site.answers["/a"] = site.sitemap(WRAP, VANS)
    assert site.visit().failures == []


def test_a_page_that_fails_is_kept_while_the_others_change(site):
    site.texts["/help/hours"] = "We open at nine."
    site.visit()
    site.answers = {VANS: (500, b""), "/help/hours": (410, b""), WRAP: site.page("Wrapping is free.")}
    report = site.visit()
    assert report.failures == [f"{site.url}{VANS}: the site answered 500"]
    assert site.held() == {VANS: site.texts[VANS], WRAP: "Wrapping is free."}


def test_a_site_that_starts_to_refuse_halfway_loses_nothing(site):
    site.texts = {f"/help/{n}": f"Rule {n}." for n in range(25)}
    site.visit()
    site.answers = {f"/help/{n}": (403, b"") for n in range(5, 25)}
    report = site.visit()
    assert (report.pages, report.failures[0][:12]) == (25, "20 of the 25")
    site.answers = dict.fromkeys(site.texts, (400, b""))
    assert "in a row" in site.visit(requests_at_once=1).failures[-1]
    assert len(site.asked) == 22


def test_a_passing_failure_is_tried_again(site):
    answers = iter([(503, b""), site.HANG_UP, site.page("Free.")])
    site.answers[WRAP] = lambda _: next(answers)
    assert (site.visit().failures, site.held()[WRAP]) == ([], "Free.")


def test_nothing_is_asked_of_another_host_or_outside_the_path(site):
    with MockService() as other:
        site.texts |= {"/help/new": "Moved here.", "/jobs": "We hire.", "/help/old/a": "Outdated."}
        listed = site.sitemap(WRAP, "/help/1", "/help/2", "/help/3", "/help/old/a", f"{other.url}/help/x")
        site.answers = {
            "/sitemap.xml": site.index_of("/a.xml", f"{other.url}/b.xml"),
            "/a.xml": listed,
            "/help/1": moved(f"{other.url}/help/1"),
            "/help/2": moved("/jobs"),
            "/help/3": moved("new"),
        }
        report = site.visit(**{"except": "/help/old"})
        assert set(site.held(**{"except": "/help/old"})) == {WRAP, "/help/new"}
        assert (len(report.skipped), report.failures) == (3, [])
        assert not {"/jobs", "/help/old/a"} & set(site.asked)
        for path in ("/sitemap.xml", "/robots.txt"):
            site.answers = {path: moved(other.url + path)}
            assert "redirects off the host" in site.visit().failures[0]
        assert other.received == []


@pytest.mark.parametrize(
    ("address", "taken"),
    [
        ("http://EXAMPLE.com:80/help/a#b", "https://example.com/help/a"),
        ("https://example.com/help", "https://example.com/help"),
        ("https://example.com/help/반품?x=1", "https://example.com/help/%EB%B0%98%ED%92%88?x=1"),
        ("https://example.com:8443/help/a", None),
        ("https://www.example.com/help/a", None),
        ("https://example.com@example.org/help/a", None),
        ("https://me@example.com/help/a", None),
        ("ftp://example.com/help/a", None),
        ("https://[/help/a", None),
        ("https://example.com/help/../jobs", None),
        ("https://example.com/help/%2e%2e/jobs", None),
        ("https://example.com/help/..%2Fjobs", None),
    ],
)
def test_which_addresses_belong_to_a_source(address, taken):
    scope = Scope(Site(sitemap="https://example.com/sitemap.xml", under="/help/"))
    url = scope.on_host(address, URL("https://example.com/"))
    assert (str(url) if url and scope.holds(url) else None) == taken


def test_robots_rules_and_noindex_marks_are_obeyed_unless_the_source_says_otherwise(site):
    site.texts |= {f"/help/{name}": name for name in ("staff/a", "staff/open", "a.old", "meta", "header", "to", "ok")}
    rules = "Disallow: /help/staff\nAllow: /help/staff/open\nDisallow: /*.old$"
    site.answers = {
        "/robots.txt": f"\ufeffUser-agent: Support-Supervisor\n{rules}\n\nUser-agent: *\nDisallow: /".encode(),
        "/help/meta": site.page("meta", '<META NAME="Robots" CONTENT="follow, NoIndex">'),
        "/help/header": site.page("header", headers={"X-Robots-Tag": "none"}),
        "/help/to": moved("/help/staff/a"),
        "/help/ok": site.page(
            "ok",
            '<!-- <meta name=robots content=noindex> --><meta name=robots content="max-image-preview:none">',
            {"X-Robots-Tag": "otherbot: nofollow, noindex"},
        ),
    }
    site.visit()
    assert set(site.held()) == {WRAP, VANS, "/help/staff/open", "/help/ok"}
    assert not {"/help/staff/a", "/help/a.old"} & set(site.asked)
    assert site.visit(robots="ignore").pages == 8
    site.visit()
    assert set(site.held()) == {WRAP, VANS, "/help/staff/open", "/help/ok"}


def test_a_crawl_delay_holds_across_requests_at_once(site):
    site.answers["/robots.txt"] = b"User-agent: *\nCrawl-delay: 1000"
    assert "max_seconds" in site.visit(max_seconds=1).failures[0]
    assert not set(site.asked) & set(site.texts)


def test_requests_at_once_are_limited(site):
    site.texts = {f"/help/{n}": f"Rule {n}." for n in range(9)}
    together, inside, most = threading.Barrier(3, timeout=30), [], []

    def answer(request):
        inside.append(request)
        most.append(len(inside))
        together.wait()
        inside.remove(request)
        return site.page(request.path)

    site.answers = dict.fromkeys(site.texts, answer)
    assert (site.visit(requests_at_once=3).pages, max(most)) == (9, 3)


def test_too_many_pages_fail_the_visit_before_any_is_fetched(site):
    assert "raise `max_pages`" in site.visit(max_pages=1).failures[0]
    assert site.asked == ["/robots.txt", "/sitemap.xml"]


def test_a_visit_that_is_cut_short_is_continued_by_the_next(site, monkeypatch):
    monkeypatch.setattr(client, "MOST_BYTES_IN_ALL", len(site.sitemap(*site.texts)) + 200)
    first = site.visit(requests_at_once=1)
    assert (first.pages, "narrow `under`" in first.failures[0]) == (1, True)
    assert (site.visit(requests_at_once=1).failures, site.asked[2:]) == ([], [VANS, WRAP])


def test_a_page_that_hangs_fails_alone(site, monkeypatch):
    monkeypatch.setattr(client, "REQUEST_SECONDS", 2)
    over = threading.Event()
    site.answers[VANS] = lambda _: over.wait(60) and site.HANG_UP
    report = site.visit()
    over.set()
    assert (report.pages, report.failures) == (1, [f"{site.url}{VANS}: no whole answer came in 2 seconds"])


@pytest.mark.parametrize("megabytes", [11, 60])
def test_a_page_that_unpacks_past_the_limit_is_named_and_the_rest_are_kept(site, megabytes):
    site.answers[VANS] = 200, gzip.compress(b" " * megabytes * 2**20), {"Content-Encoding": "gzip"}
    report = site.visit()
    assert (report.pages, report.skipped) == (1, [f"{site.url}{VANS}: it is larger than 10 MB"])


@pytest.mark.parametrize(
    ("kind", "content", "text"),
    [
        ("text/html; charset=EUC-KR", "<meta charset=utf-8><p>똠얌은 무료예요.".encode("cp949"), "똠얌은 무료예요."),
        ("text/html; charset=ISO-8859-1", "<p>Größe: 5 €".encode("cp1252"), "Größe: 5 €"),
        ("text/html", "<meta charset=windows-1252><p>Größe: 5 €".encode("cp1252"), "Größe: 5 €"),
        ("text/html; charset=ISO-8859-1", "<p>Größe: 5 €".encode("utf-8-sig"), "Größe: 5 €"),
        ("text/html; charset=hex", "<p>Größe".encode(), "Größe"),
        ("text/markdown", b"# Vans\n\nThey run **daily**.", "They run daily."),
        ("image/png", b"PNG", None),
    ],
    ids=range(7),
)
def test_a_page_is_read_as_its_type_says(site, kind, content, text):
    site.answers[VANS] = 200, content, {"Content-Type": kind}
    site.visit()
    assert site.held().get(VANS) == text


def test_a_damaged_mirror_is_mended_by_the_next_visit(site):
    site.visit()
    next(site.home.glob("site/contents/*")).unlink()
    assert (site.visit().changed, site.held()) == (1, site.texts)
    next(site.home.glob("site/sources/*")).write_text("[{")
    assert (site.visit().changed, site.held()) == (2, site.texts)
