"""What stands around the chat: a mailbox, and a site that embeds it."""

from email import message_from_bytes, policy
from urllib.parse import parse_qs, urlsplit

from tests.support.servers import eventually

NO_STORAGE_IN_FRAMES = """
    for (const area of parent === window ? [] : ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, { get() { throw new DOMException("Blocked", "SecurityError"); } });
"""


class Mailbox(list):
    async def handle_DATA(self, _server, _session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def text_for(self, address):
        return eventually(lambda: [mail for mail in self if address in mail["To"]])[-1].get_body().get_content()


def host_page(request):
    """A site's page under a strict policy. Its query names the chat's server, and the customer's token if any."""
    query = {name: value for name, (value,) in parse_qs(urlsplit(request.path).query).items()}
    server, token = query.get("server", ""), query.get("token", "")
    page = f"""<!doctype html><html lang="en"><title>A site</title><h1>A site</h1>
        <script src="{server}/embed.js" data-token="{token}" defer></script>"""
    rules = f"default-src 'self'; script-src {server}; frame-src {server}"
    return 200, page.encode(), {"Content-Type": "text/html", "Content-Security-Policy": rules}
