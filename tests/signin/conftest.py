import email
import email.policy
import itertools
import re
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from starlette.testclient import TestClient

from tests.support.desk import Person
from tests.support.servers import eventually, free_port

_networks = itertools.count(1)


class Inbox:
    def __init__(self):
        self.mails, self.is_busy, self.put_off = [], False, 0

    async def handle_DATA(self, server, session, envelope):
        if self.is_busy:
            self.put_off += 1
            return "451 Try again later"
        self.mails.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"

    def to(self, address):
        return [mail for recipients, mail in self.mails if recipients == [address]]


class Guest(Person):
    """Each comes from a network of its own, so that tests share no limit."""

    def __init__(self, desk, inbox, network=None):
        http = TestClient(desk.http.app, client=(network or f"10.0.0.{next(_networks)}", 1))
        http.portal, self.inbox = desk.http.portal, inbox
        super().__init__(http, None, token=http.post("/v1/guests").json()["token"])
        self.id = self.get("/me").json()["user"]

    def ask(self, address, **fields):
        return self.post("/guests/code", {"email": address} | fields)

    def code_for(self, address, **fields):
        before = len(self.inbox.to(address.lower()))
        assert self.ask(address, **fields).status_code == 202
        eventually(lambda: self.inbox.to(address.lower())[before:])
        return re.search(r"\d{6}", self.inbox.to(address.lower())[-1].get_content())[0]

    def answer(self, address, code):
        return self.post("/guests/sign-in", {"email": address, "code": code})

    def signed_in(self, address):
        user = Person(self.http, None, token=self.answer(address, self.code_for(address)).json()["token"])
        user.conversation = self.conversation
        return user


@pytest.fixture(scope="package")
def inbox():
    server = Controller(box := Inbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    box.url = f"smtp://127.0.0.1:{server.port}"
    yield box
    server.stop()


@pytest.fixture(scope="package")
def desk(desk_maker, inbox):
    with ExitStack() as stack:
        yield desk_maker(stack, smtp_url=inbox.url)


@pytest.fixture
def new_guest(desk, inbox):
    return lambda on=desk, **options: Guest(on, inbox, **options)


@pytest.fixture
def guest(new_guest):
    return new_guest()


@pytest.fixture
def customer(desk):
    shopper = desk.shopper()
    shopper.email = f"{shopper.id}@example.com"
    return shopper


@pytest.fixture
def raw_store(desk):
    return lambda: b"".join(
        file.read_bytes() for file in desk.settings.data_dir.glob("*") if file.is_file() and "shop" not in file.name
    )
