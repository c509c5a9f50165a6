"""The texts are model-written."""

import pytest

from supervisor.languages.usage import Usage, usage_of


@pytest.mark.parametrize(
    "what, when, not_when",
    [
        ("Gives a room's free hours.", "Use it when someone wants to book, e.g. a studio.", "Do not use it for desks."),
        ("Lists bills.", 'For questions like "Why not use cash? Is it due?"', "For receipts, use get_receipt."),
        ("빈 회의실을 조회합니다.", "예약 가능 여부를 물을 때 사용합니다.", "좌석 예약에는 사용하지 마세요."),
        ("미납 요금을 반환한다.", '"얼마 내요?" 같은 문의에 쓴다.', "영수증은 get_receipt를 사용한다."),
        ("Zeigt freie Räume, z. B. Studios.", "Verwenden, wenn jemand buchen möchte.", "Nicht für Schreibtische."),
    ],
)  # fmt: skip
def test_each_sentence_goes_to_its_part(what, when, not_when):
    assert usage_of(f"{what} {when} {not_when}") == Usage([what], [when], [not_when])


@pytest.mark.parametrize(
    "when, not_when",
    [
        ("Use it for trips", "but not for leave."),
        ("출장 문의에 사용하고", "휴가 문의에는 사용하지 않습니다."),
        ("Für Dienstreisen verwenden", "nicht für Urlaub."),
    ],
)
def test_one_sentence_may_say_both(when, not_when):
    assert usage_of(f"{when}, {not_when}") == Usage([], [when], [not_when])


def test_headings_hold_for_their_lists_and_wrapped_lines_are_one_sentence():
    text = """Gives the balance
        of a card.

        When to use:
        - the holder asks what is left
        - before a top-up
        사용 금지: 분실 신고

        Amounts are in cents."""
    assert usage_of(text) == Usage(
        ["Gives the balance of a card.", "Amounts are in cents."],
        ["the holder asks what is left", "before a top-up"],
        ["분실 신고"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Says when a parcel comes.",
        "Lists loans that are not due.",
        "사용하지 않은 연차를 조회합니다.",
        "Zeigt nicht bezahlte Posten.",
    ],
)
def test_a_when_or_a_not_in_what_it_does_is_no_advice(text):
    assert usage_of(text) == Usage([text])
