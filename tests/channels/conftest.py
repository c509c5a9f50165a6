from contextlib import ExitStack

import pytest

from supervisor.channels import arrivals
from supervisor.channels.chatwoot.events import NAME
from supervisor.journal.delivery import due_for
from tests.channels.standin import Chatwoot, Conversation
from tests.signin.conftest import inbox
from tests.support.servers import eventually


class Helpdesk(Chatwoot):
    """The stand-in, joined to the product in this process."""

    def join(self, desk):
        self.desk = desk
        self.post = lambda body, headers: (
            desk.http.post("/channels/chatwoot", content=body, headers=headers).status_code
        )
        return self

    def customer(self, channel="WebWidget", **options):
        shopper = self.desk.shopper()
        chat = Conversation(self, shopper.id, channel, **options)
        chat.me, chat.say_at_once = shopper, chat.say

        def say(text):
            self.settle()
            return chat.say_at_once(text)

        chat.say = say
        return chat

    def settle(self):
        """Until all that came in is served, and all that goes out is delivered and noted."""

        async def is_idle():
            store = self.desk.services.records.store
            return not [1 for name in (f"{NAME}-in", NAME) if await store.members(due_for(name), limit=1)]

        eventually(lambda: self.desk.run(is_idle))

    def undelivered(self, user):
        return [each for each in self.desk.admin.get("/admin/undelivered").json()["items"] if each["user"] == user]


mailbox = inbox


@pytest.fixture(scope="package")
def joined(desk_maker, mailbox):
    with Helpdesk() as helpdesk, ExitStack() as stack:
        yield helpdesk.join(desk_maker(stack, smtp_url=mailbox.url, **helpdesk.settings))


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(arrivals, "SETTLING_SECONDS", 0)


@pytest.fixture
def woot(joined, at_once):
    yield joined
    joined.settle()
    assert joined.refused == []


@pytest.fixture
def open_helpdesk(open_desk, at_once):
    """With a product of its own, for other settings."""
    with Helpdesk() as helpdesk:
        yield lambda *arguments, **settings: helpdesk.join(open_desk(*arguments, **helpdesk.settings | settings))
