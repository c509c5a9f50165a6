"""Asking for a code and giving it back, with mail through a real SMTP server."""

import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from supervisor.caller import Caller
from supervisor.signin import codes
from supervisor.signin.users import Users
from tests.support.servers import eventually


@pytest.fixture(autouse=True)
def within_one_hour(monkeypatch):
    monkeypatch.setattr(codes, "time", SimpleNamespace(time=lambda: 1800))


def other_than(code, by=1):
    return f"{(int(code) + by) % 10**6:06}"


def together(work, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


@pytest.mark.parametrize("backend", ["embedded", "redis+postgres"])
def test_a_guest_signs_in_and_the_request_goes_on(backend, desk, open_desk, inbox, new_guest, customer):
    guest = new_guest(desk if backend == "embedded" else open_desk(backend=backend, smtp_url=inbox.url))
    turn = guest.say(question := f"Where is my order {customer.bottle}?")
    assert turn["status"] == "needs_sign_in" and "sign-in form" in turn["reply"]
    code = guest.code_for(customer.email.upper())
    answers = together(lambda _: guest.answer(customer.email, f" {code[:3]} {code[3:]}"), range(4))
    assert sorted(answer.status_code for answer in answers) == [200, 403, 403, 403]
    assert guest.get(f"/conversations/{guest.conversation}").status_code == 404
    guest.token = next(answer.json()["token"] for answer in answers if answer.is_success)
    assert customer.tracking in guest.say(question)["reply"]
    assert len(guest.transcript()) == 4


def test_a_code_is_for_one_guest_and_one_address_and_a_new_one_replaces_it(guest, new_guest, customer, monkeypatch):
    numbers = iter([111_111, 222_222])
    monkeypatch.setattr(codes.secrets, "randbelow", lambda _: next(numbers))
    first, second = guest.code_for(customer.email), guest.code_for(customer.email)
    refusals = [
        guest.answer(customer.email, first),
        guest.answer("c1@example.com", second),
        new_guest().answer(customer.email, second),
    ]
    assert {(each.status_code, each.json()["code"]) for each in refusals} == {(403, "wrong_code")}
    assert guest.answer(customer.email, second).status_code == 200


@pytest.mark.parametrize(("wrong", "status"), [(4, 200), (5, 403)])
def test_a_code_has_five_tries(guest, customer, wrong, status):
    code = guest.code_for(customer.email)
    together(lambda by: guest.answer(customer.email, other_than(code, by)), range(1, wrong + 1))
    assert guest.answer(customer.email, code).status_code == status


def test_of_tries_sent_together_only_five_are_compared(desk):
    mine, guest = desk.services.sign_in.codes, Caller("guest:racing", guest=True)
    proof = desk.run(mine.proof_of, guest, "a@example.com", desk.run(mine.issue, guest, "a@example.com"))
    assert sum(map(bool, together(lambda _: desk.run(mine.spending, guest, proof), range(20)))) == 5


def test_a_code_lasts_ten_minutes(guest, customer, monkeypatch):
    code, now = guest.code_for(customer.email), time.time
    monkeypatch.setattr("supervisor.store.sqlite.time", SimpleNamespace(**vars(time) | {"time": lambda: now() + 601}))
    assert guest.answer(customer.email, code).status_code == 403


def test_nothing_is_looked_up_before_the_answer_and_an_unknown_address_gets_no_mail(desk, guest, customer, monkeypatch):
    known, unknown = guest.ask(customer.email), guest.ask("nobody@example.com")
    assert (known.status_code, known.text) == (unknown.status_code, unknown.text)
    eventually(lambda: guest.inbox.to(customer.email))
    assert not guest.inbox.to("nobody@example.com")
    monkeypatch.delattr(Users, "at")
    assert desk.run(desk.services.sign_in.ask, Caller("guest:x", guest=True), customer.email, "en")


def test_an_address_has_a_limit_whether_or_not_it_is_known_and_the_last_code_stands(new_guest, guest, customer):
    code = guest.code_for(customer.email)
    for address, left in ((customer.email, 4), ("stranger@example.com", 5)):
        answers = together(lambda _, to=address: new_guest().ask(to.title()), range(6))
        assert sum(answer.status_code == 202 for answer in answers) == left
    refused = guest.ask(customer.email)
    assert (refused.status_code, refused.json()["code"], refused.headers["retry-after"]) == (429, "code_limit", "1801")
    assert guest.answer(customer.email, code).status_code == 200


def test_a_guest_and_a_network_have_limits(new_guest):
    guests = [new_guest(network="10.9.9.9") for _ in range(7)]
    taken = [sum(each.ask(f"{n}.{each.id[6:]}@example.com").is_success for n in range(11)) for each in guests]
    assert taken == [10] * 6 + [0]


def test_no_code_is_readable_while_its_mail_waits(guest, customer, inbox, raw_store, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "supervisor")
    monkeypatch.setattr(codes.secrets, "randbelow", lambda _: 918_273)
    monkeypatch.setattr(inbox, "is_busy", True)
    guest.ask(customer.email)
    eventually(lambda: inbox.put_off)
    assert not re.search(rb"\b918273\b", raw_store()) and "918273" not in caplog.text


def test_two_customers_with_one_address_cannot_sign_in_even_with_an_earlier_code(desk, guest, customer):
    code = guest.code_for(customer.email)
    desk.sql("INSERT INTO customers VALUES ('twin', :email, 'gold')", email=customer.email.upper())
    assert guest.answer(customer.email, code).status_code == 403


@pytest.mark.parametrize("typed", ["", "ann", "a@b.com, c@d.com", "a@b.com\nBcc: c@d.com", "c1@exámple.com"])
def test_only_one_plain_address_is_taken(guest, typed):
    assert guest.ask(typed).json()["code"] == guest.post("/guests/address", {"email": typed}).json()["code"]
    assert guest.ask(typed).json()["code"] == "bad_address"


def test_the_mail_is_in_the_guests_language(guest, customer):
    guest.code_for(customer.email, language="ko-KR")
    assert "인증 코드" in guest.inbox.to(customer.email)[0]["Subject"]


def test_only_a_guest_asks_and_only_where_mail_can_go_out(customer, guest, open_desk, new_guest, monkeypatch):
    assert customer.post("/guests/code", {"email": customer.email}).json()["code"] == "not_a_guest"
    assert guest.get("/me").json()["sign_in"]
    monkeypatch.setattr("supervisor.app.wiring.is_trial", lambda *_: False)
    guest = new_guest(open_desk())
    assert not guest.get("/me").json()["sign_in"]
    assert guest.ask(customer.email).json()["code"] == "sign_in_off"
    assert guest.post("/guests/address", {"email": customer.email}).json()["code"] == "mail_off"
    assert "form" not in guest.say("Where is my order?")["reply"]
