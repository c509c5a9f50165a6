"""Lists that come in pages."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from supervisor.runners import paging
from tests.support.servers import MockService


def query_of(request):
    return dict(parse_qsl(urlsplit(request.path).query))


def three_pages(request):
    """Five rows, with every kind of pointer to the next page."""
    asked = query_of(request) | (request.json["paging"] if request.body else {})
    start = int(asked.get("after") or 2 * (int(asked.get("page", 1)) - 1))
    rows, more = [{"id": n} for n in range(start + 1, min(start + 3, 6))], start + 2 < 5
    body = {"data": rows, "has_more": more, "total_count": 5, "total_pages": 3, "meta": {}}
    if not more:
        return body
    address = f"/list?after={start + 2}"
    body |= {"@odata.nextLink": address, "meta": {"next": address, "cursor": str(start + 2)}}
    return 200, body, {"Link": f'</list>; rel="first", <http://{request.headers["host"]}{address}>; rel="Next last"'}


@pytest.mark.parametrize(
    "spec",
    [
        {"next": "link"},
        {"next": "meta.next"},
        {"next": "@odata.nextLink"},
        {"next": {"query": {"after": "result.meta.cursor"}}},
        {"next": {"query": {"after": "rows[-1].id"}, "if": "result.has_more"}},
        {"next": {"query": {"after": "rows | length"}}},
        {"next": {"query": {"page": "page + 1"}}},
        {
            "next": {"json": {"paging.after": "result.meta.cursor"}},
            "json": {"paging": {}},
            "method": "POST",
            "read": True,
        },
    ],
)
async def test_every_page_is_read_and_each_names_the_caller(api, call, spec):
    api.answer = three_pages
    result = await call(rows="data", query={"member": "{{ user_id }}"}, headers={"X-Key": "k"}, **spec)
    assert ([row["id"] for row in result.rows], result.cut) == ([1, 2, 3, 4, 5], False)
    assert {(query_of(request)["member"], request.headers["x-key"]) for request in api.received} == {("u1", "k")}


@pytest.mark.parametrize(
    ("spec", "rows", "requests"),
    [
        ({"next": "link", "most": 3}, 4, 2),
        ({"next": "meta.misspelt"}, 2, 1),
        ({"next": "meta.cursor"}, 2, 1),
        ({"next": {"query": {"ignored": "page"}}}, 2, 2),
    ],
    ids=["max_rows", "no such key", "a cursor for an address", "a key that the service ignores"],
)
async def test_a_list_that_is_not_read_to_its_end_is_cut(api, call, spec, rows, requests):
    api.answer = three_pages
    result = await call(rows="data", **spec)
    assert (len(result.rows), result.cut, len(api.received)) == (rows, True, requests)


@pytest.mark.parametrize("second", [(500, {}), (404, {}), (429, {}, {"Retry-After": "99"}), {"error": "denied"}])
async def test_a_later_page_that_fails_leaves_the_list_cut(api, call, second):
    api.answer = lambda request: second if "after" in request.path else three_pages(request)
    result = await call(rows="data", next="link")
    assert (len(result.rows), result.cut) == (2, True)


@pytest.mark.parametrize(
    "link", ["http://localhost:{port}/2", "https://127.0.0.1:{port}/2", "//127.0.0.1:{other}/2", "/list"]
)
async def test_a_link_to_another_host_or_to_itself_is_not_followed(api, call, link, caplog):
    with MockService() as other:
        link = link.format(port=urlsplit(api.url).port, other=urlsplit(other.url).port)
        api.answer = lambda request: (200, [{"id": 1}], {"Link": f"<{link}>; rel=next"})
        assert (await call(next="link")).cut
    assert (len(api.received), other.received) == (1, [])
    assert ("read before" if link == "/list" else "another host") in caplog.text


async def test_empty_pages_without_end_stop(api, call, monkeypatch):
    monkeypatch.setattr(paging, "MAX_PAGES", 3)
    api.answer = lambda request: (200, [], {"Link": f"<?p={len(api.received)}>; rel=next"})
    assert (await call(next="link")).cut and len(api.received) == 3
