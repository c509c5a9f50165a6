"""What a guest is told. The sentences are model-written."""

import re

import pytest

from supervisor.understanding.signing_in import without_codes


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("is it possible to get an invoice", "invoice"),
        ("may I cancel an order", "before it ships"),
        ("how long will my refund take", "3 to 5 business days"),
        ("배송지 변경 가능한가요?", "배송지"),
        ("환불은 얼마나 걸리나요?", "영업일"),
    ],
)
def test_a_question_in_general_is_answered_from_the_documents(guest, question, fact):
    turn = guest.say(question)
    assert turn["status"] == "answered" and turn["citations"] and fact in turn["reply"]


@pytest.mark.parametrize(
    "message",
    [
        "Has my parcel shipped?",
        "I want a refund",
        "How do I return ORD-1003?",
        "택배 출발했나요?",
        "배송 언제 오나요?",
    ],
)
def test_a_guests_own_case_needs_sign_in(guest, message):
    turn = guest.say(message)
    assert turn["status"] == "needs_sign_in" and not turn["citations"]


@pytest.mark.parametrize("typed", ["{}", "my code is {}.", "인증번호 {}입니다"])
def test_a_typed_code_is_pointed_to_the_form_and_not_stored(guest, customer, raw_store, typed):
    code = guest.code_for(customer.email)
    turn = guest.say(typed.format(code))
    assert (turn["status"], turn["routes"]) == ("needs_sign_in", []) and re.search("form|로그인 창", turn["reply"])
    assert not re.search(rf"\b{code}\b".encode(), raw_store())
    assert guest.answer(customer.email, code).status_code == 200


@pytest.mark.parametrize("typed", ["ann@example.com", "my email is ann@example.com", "482 913"])
def test_an_address_or_a_stray_code_is_pointed_to_the_form(guest, typed):
    turn = guest.say(typed)
    assert (turn["status"], turn["routes"]) == ("needs_sign_in", []) and "sign-in form" in turn["reply"]


def test_a_guest_who_waits_for_staff_is_told_how_to_leave_an_address(guest):
    guest.say("I want to talk to a human")
    assert "when they answer" in guest.say("ann@example.com")["reply"]


def test_ids_and_prices_are_no_codes():
    assert without_codes(text := "ORD-100011, TRK555100, $100000, 1234567, 010-123-4567") == text
