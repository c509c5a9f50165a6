"""The product on a loopback port, and Chromium to visit it."""

from contextlib import ExitStack

import httpx2
import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect, sync_playwright

from tests.support.desk import Person, Shopper, token_for
from tests.support.servers import MockService, free_port
from tests.web.server import WebServer

expect.set_options(timeout=30_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


@pytest.fixture(scope="module")
def other_site():
    """A server on an allowed origin."""
    with MockService() as service:
        yield service.url


@pytest.fixture(scope="module")
def silent_mail_server():
    """It takes a message and hangs up with no answer, which leaves the action's outcome unknown."""

    class HangingUp:
        async def handle_DATA(self, server, *_):
            server.transport.abort()
            return "250 OK"

    controller = Controller(HangingUp(), "127.0.0.1", free_port(), ready_timeout=60)
    controller.start()
    yield f"smtp://127.0.0.1:{controller.port}"
    controller.stop()


@pytest.fixture(scope="module")
def server(sample, other_site, silent_mail_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with WebServer(sample, folder, allowed_origins=other_site, smtp_url=silent_mail_server) as running:
        yield running


@pytest.fixture(scope="module")
def site(server):
    """An HTTP client for the running sample."""
    with httpx2.Client(base_url=server.url, timeout=60) as http:
        yield http


@pytest.fixture
def me(site):
    return Shopper(site)


@pytest.fixture
def colleague(site):
    """A second member of staff, who works through the API."""
    return Person(site, "quick", ["admin"])


# Not for the session: while Playwright runs it holds this thread's event loop, which async tests need.
@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, site):
    """visit(path, **context options) gives a page. A script error or a breach of the page's policy fails the test."""
    errors = []

    def open_page(path, **options):
        context = browser.new_context(**{"base_url": str(site.base_url), "locale": "en-US"} | options)
        page = stack.enter_context(context).new_page()
        # A route that is still in flight would fail the next test.
        stack.callback(lambda: page.is_closed() or page.unroute_all(behavior="ignoreErrors"))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    with ExitStack() as stack:
        yield open_page
    assert not [error for error in errors if "frame-ancestors" not in error]


@pytest.fixture
def chat(visit, me):
    return visit(f"/#token={me.token}")


@pytest.fixture
def console(visit):
    def open_view(view, user="staff-1", role="admin", **options):
        page = visit(f"/console#token={token_for(user, [role])}", **options)
        page.get_by_role("navigation").first.get_by_role("link", name=view).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(view)
        return page

    return open_view


@pytest.fixture
def two_staff(console):
    """two_staff(view) gives that view in the browsers of staff-1 and staff-2."""
    return lambda view, **options: [console(view, user, **options) for user in ("staff-1", "staff-2")]


@pytest.fixture
def sign_in_again():
    """sign_in_again(page) lets the console's token expire, and pastes a new one."""

    def expire_and_renew(page, user="staff-1", role="admin"):
        expired = token_for(user, [role], exp=1)
        page.evaluate(
            """async token => {
                const api = await import("./static/shared/api.js");
                api.session.token = token;
                await api.get("me").catch(() => {});
            }""",
            expired,
        )
        expect(page.get_by_role("alert")).to_contain_text("expired")
        page.get_by_label("Staff token").fill(token_for(user, [role]))
        page.get_by_label("Staff token").press("Enter")
        expect(page.get_by_role("navigation", name="Sections")).to_be_visible()

    return expire_and_renew
