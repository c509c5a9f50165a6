"""Mail about unread answers, and queued letters, through a real SMTP server."""

import email
import email.policy
from contextlib import ExitStack
from functools import partial

import pytest
from aiosmtpd.controller import Controller

from supervisor.errors import Invalid
from supervisor.journal.delivery import Delivery, due_for
from supervisor.mail.addresses import address_of, checked_address, set_address
from tests.support.desk import Person
from tests.support.servers import eventually, free_port


class PostOffice:
    def __init__(self):
        self.mails, self.refusals = [], {}

    async def handle_DATA(self, server, session, envelope):
        if refusals := self.refusals.get(envelope.rcpt_tos[0]):
            return refusals.pop()
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def to(self, address):
        return [mail for mail in self.mails if mail["To"] == address]


@pytest.fixture(scope="module")
def desk(desk_maker):
    server = Controller(PostOffice(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    with ExitStack() as stack:
        stack.callback(server.stop)
        desk = desk_maker(stack, smtp_url=f"smtp://127.0.0.1:{server.port}", chat_url="https://shop.example/help")
        desk.post = server.handler
        yield desk


def minutes_pass(desk):
    """All that waits comes due, and is sent."""

    async def hurry():
        records = desk.services.records
        waiting = [
            d for name in ("mail", "reminder") for d in (await records.page(Delivery, due_for(name), limit=99))[0]
        ]
        for delivery in waiting:
            if not delivery.attempts:  # of any other, `due` may be a claim
                await records.update(delivery.changed(due=0))
        await desk.services.outbox.send_due()
        return not waiting

    eventually(lambda: desk.run(hurry))


def customer(desk, **claims):
    me = desk.shopper()
    me.email = f"{me.id}@example.com"
    me.token = Person(desk.http, me.id, email=me.email, **claims).token
    return me


def answered(desk, me, *texts, asking="I want to talk to a human"):
    if not me.conversation:
        me.say(asking)
    for text in texts:
        assert desk.admin.post(f"/admin/tickets/{me.conversation}/messages", {"text": text}).is_success


def test_unread_answers_are_mailed_together_once_and_masked(desk):
    answered(desk, me := customer(desk, email_verified=True), "First words", "Card 4242 4242 4242 4242 is fine")
    desk.run(desk.services.outbox.send_due)
    assert desk.post.to(me.email) == []
    minutes_pass(desk)
    answered(desk, me, "Later words")
    minutes_pass(desk)
    first, second = (mail.get_content() for mail in desk.post.to(me.email))
    assert all(part in first for part in ("First words", "••••4242 is fine", "https://shop.example/help"))
    assert ("Later words" in second, "First words" in second) == (True, False)


def test_a_decision_is_mailed_in_the_conversations_language(desk):
    me = customer(desk, email_verified=True)
    action = me.queue(f"{me.espresso} 환불해 주세요")
    desk.admin.post(f"/admin/actions/{action['id']}/reject", {"reason": "사용 흔적이 있어요"})
    minutes_pass(desk)
    (mail,) = desk.post.to(me.email)
    assert ("새 메시지" in mail["Subject"], "사용 흔적이 있어요" in mail.get_content()) == (True, True)
    assert mail["Auto-Submitted"] == "auto-generated"


@pytest.mark.parametrize("then", ["reads", "writes", "is erased"])
def test_no_mail_comes_once_the_customer(desk, then):
    answered(desk, me := customer(desk, email_verified=True), "Here I am")
    erase = partial(desk.admin.request, "DELETE", f"/admin/users/{me.id}")
    {"reads": me.transcript, "writes": partial(me.say, "thanks"), "is erased": erase}[then]()
    minutes_pass(desk)
    assert desk.post.to(me.email) == []
    assert (desk.run(address_of, desk.services.records, me.id) is None) == (then == "is erased")


def test_ones_own_confirmation_a_closing_and_an_unverified_claim_bring_no_mail(desk):
    me, unverified = customer(desk, email_verified=True), customer(desk, email_verified=False)
    me.confirm(me.propose(f"Cancel {me.backpack}"))
    minutes_pass(desk)
    me.say("I want to talk to a human")
    assert desk.admin.post(f"/admin/tickets/{me.conversation}/close", {}).is_success
    answered(desk, unverified, "Here I am")
    minutes_pass(desk)
    assert desk.post.to(me.email) == desk.post.to(unverified.email) == []


def test_a_claim_that_nothing_vouches_for_gets_one_mail_with_nothing_private(desk):
    me = customer(desk)
    for text in ("Private words", "More private words"):
        answered(desk, me, text)
        minutes_pass(desk)
    (mail,) = desk.post.to(me.email)
    assert not any(secret in mail.as_string() for secret in ("rivate", me.conversation))


def test_guests_who_leave_one_mailbox_bring_it_three_mails_a_day(desk):
    for number in range(4):
        answered(desk, guest := desk.guest(), "Private words")
        leave = partial(set_address, proved=False)
        desk.run(leave, desk.services.records, guest.get("/me").json()["user"], f"Left+{number}@example.com")
        minutes_pass(desk)
    assert [len(desk.post.to(f"Left+{number}@example.com")) for number in range(4)] == [1, 1, 1, 0]


def test_an_unproved_address_does_not_replace_a_proved_one(desk):
    for address, proved in (("a@example.com", False), ("b@example.com", True), ("c@example.com", False)):
        desk.run(partial(set_address, proved=proved), desk.services.records, "mover", address)
    assert desk.run(address_of, desk.services.records, "mover").email == "b@example.com"


def test_a_refused_mail_is_listed_for_staff_who_can_send_it_again(desk):
    answered(desk, me := customer(desk, email_verified=True), "Here I am")
    desk.post.refusals[me.email] = ["550 no such user", "451 later"]
    minutes_pass(desk)
    (item,) = [item for item in desk.admin.get("/admin/undelivered").json()["items"] if item["user"] == me.id]
    assert (item["conversation_id"], item["attempts"], item["cause"][-3:]) == (me.conversation, 2, "550")
    assert me.get("/admin/undelivered").status_code == 403
    assert [desk.admin.post(f"/admin/undelivered/{item['id']}/retry").status_code for _ in range(2)] == [204, 404]
    minutes_pass(desk)
    assert len(desk.post.to(me.email)) == 1


def test_a_letter_is_stored_encrypted_and_not_sent_after_its_time(desk):
    letter = partial(desk.services.letters.letter, "reader", "reader@example.com", "Code")
    fresh, late = letter("code 123456", seconds=600), letter("code 654321", seconds=0)
    assert not any(text in fresh.model_dump_json() for text in ("code 123456", "example.com"))
    desk.run(desk.services.records.save, fresh, late)
    minutes_pass(desk)
    assert [mail.get_content().strip() for mail in desk.post.to("reader@example.com")] == ["code 123456"]
    assert desk.admin.post(f"/admin/undelivered/{late.id}/retry").json()["code"] == "not_kept"
    assert [desk.admin.request("DELETE", f"/admin/undelivered/{late.id}").status_code for _ in range(2)] == [204, 404]


def test_only_one_plain_address_is_taken():
    assert checked_address(" O'Neil+shop@Example.com ") == "O'Neil+shop@Example.com"
    for text in (
        "",
        "name",
        "a@",
        "@b.c",
        "a@b.c, d@e.f",
        "A <a@b.c>",
        "a@b.c\nBcc: d@e.f",
        "a@b@c",
        "a" * 255 + "@b.c",
    ):
        with pytest.raises(Invalid):
            checked_address(text)
