"""Mail through a real SMTP server: TLS, a login, and each way to be refused."""

import ssl
from contextlib import contextmanager
from email.message import EmailMessage

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from supervisor.errors import NotReached, OutcomeUnknown, SetupError, ToolFailed
from supervisor.runners.departure import Departure
from supervisor.runners.smtp import MailServer
from tests.support.servers import free_port

AUTHORITY = trustme.CA()
LOGIN = "desk:p%40ss"


class Mailbox:
    def __init__(self, to_recipient="250 OK", to_data="250 OK"):
        self.to_recipient, self.to_data, self.logins, self.taken = to_recipient, to_data, [], 0

    def log_in(self, server, session, envelope, mechanism, given):
        self.logins.append(given.password)
        return AuthResult(success=(given.login, given.password) == (b"desk", b"p@ss"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.to_recipient or server.transport.abort() or "250 never sent"

    async def handle_DATA(self, server, session, envelope):
        self.taken += 1
        return self.to_data or server.transport.abort() or "250 never sent"


@contextmanager
def serving(mailbox, tls=None, name="127.0.0.1"):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    AUTHORITY.issue_cert(name).configure_cert(context)
    kind = {"smtps": {"ssl_context": context}, "smtp+starttls": {"tls_context": context}}.get(tls, {})
    options = {"authenticator": mailbox.log_in, "auth_require_tls": False, "ready_timeout": 60}
    server = Controller(mailbox, hostname="127.0.0.1", port=free_port(), **kind, **options)
    server.start()
    try:
        yield f"127.0.0.1:{server.port}"
    finally:
        server.stop()


def failure_of(url, departure=None):
    message = EmailMessage()
    message["From"], message["To"] = "desk@example.com", "c1@example.com"
    try:
        return MailServer(url).submit(message, 30, departure)
    except ToolFailed as error:
        return type(error)


@pytest.fixture(autouse=True)
def trusted(monkeypatch):
    with AUTHORITY.cert_pem.tempfile() as file:
        monkeypatch.setenv("SSL_CERT_FILE", file)
        yield


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_a_login_over_tls_sends_and_a_wrong_one_is_final(scheme):
    with serving(mailbox := Mailbox(), scheme) as address:
        assert failure_of(f"{scheme}://{LOGIN}@{address}") is None
        assert failure_of(f"{scheme}://desk:wrong@{address}") is ToolFailed
    assert mailbox.taken == 1


@pytest.mark.parametrize(("scheme", "offered"), [("smtps",) * 2, ("smtp+starttls",) * 2, ("smtp+starttls", None)])
def test_no_password_goes_to_a_server_that_cannot_prove_its_name(scheme, offered):
    with serving(mailbox := Mailbox(), offered, name="other.example") as address:
        assert failure_of(f"{scheme}://{LOGIN}@{address}") in (NotReached, ToolFailed)
    assert (mailbox.logins, mailbox.taken) == ([], 0)


def test_a_mail_whose_time_ran_out_before_its_text_went_is_never_sent():
    departure, called_off = Departure(), []

    class Stalling(Mailbox):
        async def handle_RCPT(self, *arguments):
            called_off.append(departure.call_off())
            return await super().handle_RCPT(*arguments)

    with serving(mailbox := Stalling()) as address:
        assert failure_of(f"smtp://{address}", departure) is NotReached
    assert (called_off, mailbox.taken) == ([True], 0)


def test_a_password_with_no_tls_is_refused_at_start():
    with pytest.raises(SetupError, match="in the clear"):
        MailServer(f"smtp://{LOGIN}@127.0.0.1")


@pytest.mark.parametrize(
    ("answers", "failure"),
    [
        ({"to_recipient": "451 Later"}, NotReached),
        ({"to_data": "451 Later"}, NotReached),
        ({"to_recipient": None}, NotReached),
        ({"to_recipient": "550 No such user"}, ToolFailed),
        ({"to_data": "554 No"}, ToolFailed),
        ({"to_data": None}, OutcomeUnknown),
        ({"to_data": "hm"}, OutcomeUnknown),
    ],
)
def test_what_the_server_says_decides_whether_it_may_be_sent_again(answers, failure):
    with serving(Mailbox(**answers)) as address:
        assert failure_of(f"smtp://{address}") is failure
