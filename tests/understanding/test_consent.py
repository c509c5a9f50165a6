"""What is a yes, with no server. The messages are model-written."""

from pathlib import Path

import pytest

from supervisor.languages import Words
from supervisor.languages.grammar import Grammar
from supervisor.understanding.consent import Consent, Proposal
from supervisor.workspace.loading import read_examples

consent = Consent(Words(["en", "ko", "de"]))
CREDIT = Proposal(
    names=["issue credit", "credit", "적립"],
    summary="Credit $15.00 for INV-77 (Oak table) to your balance",
    parameters=["invoice id", "amount"],
    values=["INV-77", "15.00"],
    things=["Oak table"],
    amounts=["15.00", "15"],
    currency="USD",
)
MOVE = Proposal(
    names=["move visit"], summary="Move the visit from Monday to Friday", values=["Friday"], things=["Monday"]
)
CANCEL = Proposal(names=["cancel plan", "요금제 취소"], summary="Cancel the Gold plan")


@pytest.mark.parametrize(
    "text",
    [
        "YESSS",
        "ｙｅｓ",
        "Yep, that’s exactly right. Thanks a lot!",
        "that all looks fine to me 👍",
        "sure, why not",
        "you can go ahead with the credit",
        "yes, credit $15 for the table please",
        "ok credit 15 dollars",
        "넵 그대로 진행해 주세요^^",
        "네적립해줘",
        "네 15달러 적립 부탁드립니다",
    ],
)
def test_a_yes(text):
    assert consent.is_yes(text, CREDIT)
    assert not consent.is_no(text, CREDIT)


@pytest.mark.parametrize(
    "text",
    [
        *("is this right", "so that is correct right", "can I confirm", "you sure", "yes？", "적립 맞죠"),
        *("please correct it", "yes please correct", "correct the amount", "please confirm"),
        *("yes, not now", "ok but smaller", "fine, after lunch", "yes as long as it is today", "네 내일 해주세요"),
        *("yes credit $150", "yes credit 15 euros", "yes credit $1.5", "yes, credit INV-78", "네 20달러 적립해 주세요"),
        *("yes cancel it", "yes credit the chair", "네 취소해 주세요"),
        *("ok...", "yeah right", "sure 🙄", "thanks", "👍", "I'm fine", "it's ok", "credit INV-77"),
        *("네 correct that", "yes 말고", "yes " * 60),
    ],
)
def test_a_near_miss_is_no_yes(text):
    assert not consent.is_yes(text, CREDIT)


def test_the_value_that_is_being_replaced_is_not_agreed_to():
    assert [consent.is_yes(f"yes move it to {day}", MOVE) for day in ("Friday", "Monday")] == [True, False]


@pytest.mark.parametrize("text", ["cancel that", "취소해 주세요"])
def test_a_word_for_stopping_is_a_no_unless_stopping_was_proposed(text):
    assert consent.is_no(text, CREDIT)
    assert not consent.is_no(text, CANCEL) and not consent.is_yes(text, CANCEL)


@pytest.mark.parametrize("text", ["no problem", "no idea", "no, make it 10", "no?", "아니 10달러요"])
def test_a_near_miss_is_no_no(text):
    assert not consent.is_no(text, CREDIT)


@pytest.mark.parametrize("rule", ["(a b", "a b]", "[a)", "<missing>"])
def test_a_broken_rule_is_refused(rule):
    with pytest.raises(ValueError, match=r"rule|closed"):
        Grammar({"rule": [rule]}, lambda text: tuple(text.split()))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_none_of_many_near_misses_is_a_yes(language):
    near_misses = read_examples(Path(__file__).with_name("answers") / f"near_miss.{language}.txt")
    assert len(near_misses) > 200
    assert [text for text in near_misses if consent.is_yes(text, CREDIT)] == []
