"""Amounts, days, times, addresses and numbers. The sentences stand beside each language's rules."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from supervisor.languages import FOLDER, Words, engine_folder
from supervisor.languages.quantities import KINDS, QuantityWords
from supervisor.understanding.quantities import Quantities

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 3, 11, 10, tzinfo=BERLIN)
LANGUAGES = sorted(file.parent.name for file in FOLDER.glob("*/quantities.yaml"))
GROUPS = [
    (language, group) for language in LANGUAGES for group in engine_folder(language).data("tests/quantities")["groups"]
]
PIECES = sorted({piece for _, group in GROUPS for text in group["texts"] for piece in text.split()})


@pytest.fixture(scope="module")
def quantities():
    return Quantities(Words(LANGUAGES), BERLIN, "USD")


def shown(text, found):
    def one(quantity):
        value, words = quantity.value, text[quantity.start : quantity.end]
        if isinstance(value, time | datetime):
            value = value.isoformat(timespec="minutes")
        value = "?" if value is None else f"{value} {quantity.currency or ''}".strip()
        return f"{quantity.kind} {value}" + ("" if words == text else f" [{words}]")

    return "; ".join(map(one, found))


def values(quantities, text, now=NOW, language="en", **options):
    return [quantity.value for quantity in quantities.find(text, now, language=language, **options)]


@pytest.mark.parametrize(("language", "group"), GROUPS, ids=["-".join([name, *g["expected"]]) for name, g in GROUPS])
def test_a_languages_sentences(quantities, language, group):
    options = {"language": language, "ahead": True, "expected": group["expected"]}
    assert {text: shown(text, quantities.find(text, NOW, **options)) for text in group["texts"]} == group["texts"]


@settings(max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4) | st.integers().map(str), max_size=8),
    st.sampled_from(["", " "]),
    st.sampled_from(LANGUAGES),
    st.sets(st.sampled_from(KINDS)),
)
def test_any_text_gives_spans_in_order_and_no_error(quantities, pieces, space, language, expected):
    text = space.join(pieces)
    found = quantities.find(text, NOW, language=language, expected=expected)
    assert all(0 <= quantity.start < quantity.end <= len(text) for quantity in found)
    assert all(first.end <= second.start for first, second in pairwise(found))
    assert quantities.names_day(text, NOW, language)(NOW.date()) in (True, False)


@pytest.mark.parametrize(
    ("own", "text", "currency"),
    [
        ("CAD", "$5", "CAD"),
        ("CAD", "5 bucks", "CAD"),
        ("CAD", "US$5", "USD"),
        ("EUR", "5 dollars", "USD"),
        ("EUR", "5 cents", "EUR"),
        ("KRW", "5 cents", "USD"),
        ("CNY", "¥5", "CNY"),
    ],
)
def test_a_shared_name_means_the_workspaces_currency_if_it_can(own, text, currency):
    [found] = Quantities(Words(["en"]), BERLIN, own).find(text, NOW, language="en")
    assert found.currency == currency


def test_the_decimal_mark_is_that_of_the_messages_language(quantities):
    assert values(quantities, "1.280 Euro", language="de") == [1280]
    assert values(quantities, "1.280 Euro", language="en") == [None]


def test_today_is_the_zones(quantities):
    assert values(quantities, "today", datetime(2026, 3, 11, 23, 30, tzinfo=UTC)) == [date(2026, 3, 12)]


def test_a_day_is_the_nearest_unless_it_must_be_ahead(quantities):
    assert values(quantities, "March 4") == [date(2026, 3, 4)]
    assert values(quantities, "March 4", ahead=True) == [date(2027, 3, 4)]


def test_hours_from_now_are_counted_across_a_change_of_the_clocks(quantities):
    [moment] = values(quantities, "in two hours", datetime(2026, 3, 29, 1, tzinfo=BERLIN), expected=["datetime"])
    assert moment.isoformat() == "2026-03-29T04:00:00+02:00"


def test_a_time_that_the_zone_skips_or_repeats_is_no_moment(quantities):
    assert quantities.joined(date(2026, 3, 29), time(2, 30)) is None
    assert quantities.joined(date(2026, 10, 25), time(2, 30)) is None
    assert quantities.joined(date(2026, 10, 25), time(3, 30)).isoformat() == "2026-10-25T03:30:00+01:00"


def test_a_day_and_a_time_that_stand_apart_are_given_apart(quantities):
    found = values(quantities, "tomorrow please call me at 3pm", expected=["datetime"])
    assert found == [date(2026, 3, 12), time(15)]


def test_nothing_is_read_across_words_that_were_taken(quantities):
    assert values(quantities, f"2{' ' * 10}$5") == [2, 5]


@pytest.mark.parametrize(
    ("text", "named", "other"),
    [
        ("the one from the 31st", date(2026, 1, 31), date(2026, 1, 30)),
        ("the one from Monday", date(2026, 3, 9), date(2026, 3, 2)),
        ("from March 3", date(2026, 3, 3), date(2026, 2, 3)),
        ("3 days ago", date(2026, 3, 8), date(2026, 3, 3)),
        ("31일에 주문한 거", date(2026, 1, 31), date(2026, 1, 30)),
    ],
)
def test_a_day_is_picked_from_a_list(quantities, text, named, other):
    names = quantities.names_day(text, NOW, "en")
    assert (names(named), names(other)) == (True, False)


def test_a_literal_reading_takes_no_heed_of_the_words_around(quantities):
    found = quantities.literal("Up to $20 each by March 20, or tomorrow", language="en")
    assert [(each.kind, each.value) for each in found] == [("money", Decimal(20)), ("date", (None, 3, 20))]


def test_a_flood_of_numbers_gives_no_value_of_any_kind(quantities):
    found = quantities.find("$1 " * 2600, NOW, language="en")
    assert {(each.kind, each.value) for each in found} == {(kind, None) for kind in KINDS}


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"date": "(today"}, r"ends too early in `\(today`"),
        ({"date": "today |"}, "an empty choice"),
        ({"date": "<nowhere>"}, "the rule date uses <nowhere>"),
        ({"date": "dya:<1-31>"}, "the rule date uses dya:"),
        ({"date": "<other>", "other": "on <date>"}, "uses itself"),
    ],
)
def test_a_broken_rule_is_named(rules, fault):
    with pytest.raises(ValidationError, match=fault):
        QuantityWords.model_validate({"locale": "en", "rules": rules})
