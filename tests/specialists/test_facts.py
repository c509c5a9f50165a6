"""A right figure is kept however it is worded, and a wrong one stays out. The sentences are model-written."""

import random
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from supervisor.languages import Words
from supervisor.specialists.facts import FactCheck, Sources
from supervisor.values import as_json

WORDS = Words(["en", "ko", "de"])
CHECKS = {
    "en": FactCheck(WORDS, ZoneInfo("America/New_York"), "USD"),
    "ko": FactCheck(WORDS, ZoneInfo("Asia/Seoul"), "KRW"),
    "de": FactCheck(WORDS, ZoneInfo("Europe/Berlin"), "EUR"),
}
ROWS = [
    {"id": "A-1001", "name": "Lamp", "price_minor": 4250, "qty": 3, "on": "2025-04-02", "at": "2025-04-20T18:30:00Z"},
    {"id": "A-1002", "name": "Espresso machine", "price_minor": 123450, "qty": 1, "on": "2025-04-18"},
    {"id": "A-1003", "name": "의자", "price_minor": 194000, "qty": 1, "to": "17 Elm Row"},
]


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setattr("supervisor.specialists.facts.now", lambda: datetime(2025, 4, 25, 12, tzinfo=UTC))


def holds(reply, sources, language="en", **more):
    return CHECKS[language].holds(reply, Sources(sources), language=language, **more)


def result(rows, **more):
    return as_json({"outcome": "ok", "rows": rows, **more})


@pytest.mark.parametrize(
    ("language", "sentence", "right", "wrong"),
    [
        ("en", "Together they cost {}.", "$1,277.00", "$1,278.00"),
        ("en", "It is {} dearer.", "$1,192", "$1,182"),
        ("en", "The lamps come to {}.", "$127.50", "$170.00"),
        ("en", "Five lamps would be {}.", "$212.50", "$255"),
        ("en", "That makes {} for everything.", "$3,302.00", "$3,320.00"),
        ("en", "The lamp is {}.", "42 dollars and 50 cents", "$4,250"),
        ("en", "The lamp is {}.", "$42.50", "€42.50"),
        ("en", "Shipping was {}.", "free", "$17"),
        ("en", "It came on {}.", "April 2nd", "April 3rd"),
        ("en", "It came on {}.", "2 April 2025", "2 April 2024"),
        ("en", "It came on {}.", "4/18/2025", "4/19/2025"),
        ("en", "It came on {}, April 2.", "Wednesday", "Thursday"),
        ("en", "They came on April 2-{}.", "18", "19"),
        ("ko", "4월 2일({})에 도착했어요.", "수", "목"),
        ("en", "It came on the {}.", "18th", "19th"),
        ("en", "It came on April 2, {} days ago.", "23", "24"),
        ("en", "It came on April 18, {} days ago.", "7", "6"),
        ("en", "They came {} days apart.", "16", "15"),
        ("en", "The lamp can go back until {}.", "May 2", "May 4"),
        ("en", "It was signed for at {}.", "2:30 pm", "6:30 pm"),
        ("en", "It was signed for at {}.", "2:30", "2:45"),
        ("en", "We are open between 9 am and {}.", "5 pm", "6 pm"),
        ("ko", "의자는 {}이에요.", "19만 4천 원", "19만 5천 원"),
        ("ko", "합계는 {}입니다.", "31만 7,450원", "31만 7,540원"),
        ("ko", "의자 두 개는 {}이에요.", "388,000원", "582,000원"),
        ("ko", "{}에 도착했어요.", "4월 2일", "4월 3일"),
        ("ko", "4월 2일에 도착해서 {} 지났어요.", "23일", "24일"),
        ("ko", "{}에 받으셨어요.", "4월 21일 오전 3시 30분", "4월 21일 오후 3시 30분"),
        ("de", "Die Maschine kostet {}.", "1.234,50 €", "1.243,50 €"),
        ("de", "Zusammen sind das {} Euro.", "1.277", "1.727"),
        ("de", "Der Preis ist {}.", "1.234,50", "1.234,60"),
        ("de", "Sie kam am {} an.", "2. April", "3. April"),
        ("de", "Sie kam am {} an.", "02.04.2025", "04.02.2025"),
        ("de", "Sie kam um {} an.", "20:30 Uhr", "18:30 Uhr"),
        ("de", "Sie kam am 2. April, vor {} Tagen.", "23", "22"),
    ],
)
def test_a_right_figure_is_kept_and_a_wrong_one_is_not(language, sentence, right, wrong):
    sources = ["Returns are taken for 30 days. Open 09:00 to 17:00.", result(ROWS)]
    assert holds(sentence.format(right), sources, language)
    assert not holds(sentence.format(wrong), sources, language)


def test_a_templates_words_show_that_a_column_is_in_minor_units():
    sources = [result([{"amount": 4250}, {"amount": 1000}], text="$42.50\n$10.00")]
    assert holds("In all, $52.50.", sources)
    assert not holds("In all, $5,250.", sources) and not holds("It is $4,250.", sources)


def test_debits_are_told_with_or_without_their_sign_and_added_by_name():
    paid = [
        ("Bakery", -5.25),
        ("Pay", 900.0),
        ("Bakery", -7.5),
        ("Bakery", -1.1),
        *((f"Shop {c}", -20.01) for c in "abcde"),
    ]
    sources = [result([{"payee": payee, "amount": amount} for payee, amount in paid])]
    for reply in ("It was -$5.25.", "You spent $13.85 at the bakery.", "You spent $113.90."):
        assert holds(reply, sources)


def test_two_currencies_are_not_added():
    sources = [result([{"total": 10.5, "currency": "usd"}, {"total": 20.25, "currency": "eur"}])]
    assert holds("$10.50 and €20.25", sources) and not holds("In all, $30.75.", sources)


def long_list(count=50, step=1):
    draw = random.Random(count)
    cents = [draw.randrange(500, 50_000, step) for _ in range(count)]
    return [{"id": f"A-{1000 + n}", "status": "ab"[n % 2], "total_minor": c} for n, c in enumerate(cents)]


def dollars(cents):
    return f"${cents / 100:,.2f}"


def test_of_a_long_list_only_named_rows_and_whole_columns_are_added():
    rows = long_list()
    cents = [row["total_minor"] for row in rows]
    pair, total = f"They come to {dollars(cents[3] + cents[40])}.", f"Your 50 orders come to {dollars(sum(cents))}."
    assert holds(pair, [result(rows)], question="What did A-1003 and A-1040 cost?") and not holds(pair, [result(rows)])
    assert holds(total, [result(rows)]) and not holds(total, [result(rows, cut="There is more.")])
    assert holds(f"The open ones come to {dollars(sum(cents[::2]))}.", [result(rows)])


def test_working_that_is_shown_may_go_on_from_its_own_results():
    rows = long_list()
    a, b, c, d = sorted(row["total_minor"] for row in rows[:4])
    steps = [a, b, b - a, c, d, d - c]
    reply = "From {} to {} is {} more. From {} to {} is {} more. So you pay {}."
    assert holds(reply.format(*map(dollars, [*steps, b - a + d - c])), [result(rows)])
    assert not holds(reply.format(*map(dollars, [*steps, b - a + d - c + 100])), [result(rows)])


def test_a_random_amount_seldom_passes():
    rows, draw = long_list(step=100), random.Random(0)
    given = {row["total_minor"] for row in rows}
    wrong = [cents for _ in range(100) if (cents := draw.randrange(500, 100_000, 100)) not in given]
    passed = [c for c in wrong if holds(f"A-1003 and A-1040 come to {dollars(c)}.", [result(rows)])]
    assert len(passed) <= 2


def test_a_reply_with_more_numbers_than_can_be_read_is_not_shown():
    assert not holds("$1 " * 4000, ["$1"])


def test_an_agents_instructions_are_a_source_for_that_agent_alone():
    for fee, other in [("$35", "$45"), ("$45", "$35")] * 2:
        sources = Sources([result(ROWS)], instructions=f"You handle repairs.\nAn inspection costs {fee}.")
        assert CHECKS["en"].holds(f"It costs {fee}.", sources, sums=False)
        assert not CHECKS["en"].holds(f"It costs {other}.", sources, sums=False)


def test_a_tools_own_words_hold_what_they_state_and_hide_no_other_source():
    sources = [result(ROWS), "A-1001 cost $42.50, and was placed on April 2, 2025."]
    assert holds("It was $42.50, on 2 April 2025.", sources) and holds("The other was $1,234.50.", sources)
    for wrong in ("It was €42.50.", "It was placed on April 3, 2025.", "That was on Friday, April 2, 2025."):
        assert not holds(wrong, sources)
