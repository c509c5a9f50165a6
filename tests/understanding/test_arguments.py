from datetime import UTC, datetime, timedelta

import pytest


def last_arguments(turn):
    return turn["tool_calls"][-1]["arguments"]


@pytest.mark.parametrize(
    "name", ["ord {n}", "Ord#{n}", "#{n}", "order{n}", "order number: {n}", "{n}", "the steel bottle"]
)
def test_an_id_as_people_type_it(me, name):
    number = me.bottle.removeprefix("ORD-")
    assert me.tracking in me.say(f"please track the delivery of {name.format(n=number)}")["reply"]


@pytest.mark.parametrize(("words", "order"), [("my latest order", "backpack"), ("my oldest order", "espresso")])
def test_a_candidate_by_recency(me, words, order):
    assert last_arguments(me.say(f"Show me the details of {words}")) == {"order_id": getattr(me, order)}


@pytest.mark.parametrize("answer", ["2", "the second one", "두번째요", "2번", "water bottle"])
def test_a_candidate_from_the_listed_choices(me, answer):
    turn = me.say("Where is my parcel?")
    assert (turn["status"], len(turn["choices"])) == ("needs_input", 4)
    assert me.tracking in me.say(answer)["reply"]


def test_a_choice_can_be_sent_back_as_it_is(me):
    assert me.tracking in me.say(me.say("Where is my parcel?")["choices"][1])["reply"]


@pytest.mark.parametrize("stranger", ["ORD-9999", "order 55555", "#77777", "XYZ-12345", "12346"])
def test_a_named_id_is_never_swapped_for_the_only_order(shop, stranger):
    turn = shop.person("c2").say(f"Track the parcel for {stranger}")
    assert "TRK55512345" not in turn["reply"]
    assert "couldn't find" in turn["reply"]


def test_an_id_that_is_ruled_out_is_left_alone(me):
    assert me.propose(f"Refund {me.lamp}, not {me.espresso}")["arguments"] == {"order_id": me.lamp}


def test_two_ids_are_each_served(me):
    calls = me.say(f"where are {me.backpack} and {me.bottle.removeprefix('ORD-')}?")["tool_calls"]
    assert [(call["tool"], call["arguments"]["order_id"]) for call in calls] == [
        ("track_shipment", me.backpack),
        ("track_shipment", me.bottle),
    ]


@pytest.mark.parametrize(
    ("words", "amount"),
    [("$5", "5.00"), ("12.5 dollars", "12.50"), ("twenty one bucks", "21.00"), ("USD 7", "7.00"), ("20", "20.00")],
)
def test_an_amount_as_people_write_it(me, words, amount):
    assert me.propose(f"Please refund {words} of {me.lamp}")["arguments"]["amount"] == amount


@pytest.mark.parametrize("words", ["half", "30%", "$12,50", "$1.234", "-$5", "$5 or $6", "10 euros", "₩20"])
def test_a_doubtful_amount_proposes_nothing(me, words):
    assert me.say(f"Please refund {words} of {me.lamp}")["actions"] == []


@pytest.mark.parametrize(("words", "amount"), [("1만 5천원", "15000"), ("오천원", "5000"), ("3,000원", "3000")])
def test_won_in_korean_numerals(shop, me, words, amount):
    shop.sql("UPDATE orders SET currency = 'KRW' WHERE id = :id", id=me.espresso)
    assert me.propose(f"{me.espresso} {words}만 환불해 주세요")["arguments"]["amount"] == amount


@pytest.mark.parametrize(
    ("message", "address"),
    [
        ("send {id} to 55 Lamp Street, Apt 1002, Austin TX instead", "55 Lamp Street, Apt 1002, Austin TX"),
        ("{id} 배송지 서울시 강남구 테헤란로 123, 4층으로 바꿔주세요", "서울시 강남구 테헤란로 123, 4층"),
        ('Change the address of {id} to "Rose Cottage, Bath BA1"', "Rose Cottage, Bath BA1"),
    ],
)
def test_free_text_inside_a_request(me, message, address):
    assert me.propose(message.format(id=me.backpack))["arguments"] == {"order_id": me.backpack, "address": address}


def test_text_that_looks_like_a_template_stays_text(me):
    me.say(f"I have to update the shipping address on {me.backpack}")
    assert "1 {{ 7*7 }} Road" in me.propose("1 {{ 7*7 }} Road")["summary"]


def test_several_kinds_of_value_from_one_message(lending_library):
    action = lending_library.person("m1").propose("book a quiet room for 3 people on 5 Jan 2031")
    assert action["arguments"] == {"day": "2031-01-05", "room": "quiet", "people": 3}


def test_what_is_missing_is_asked_for_one_at_a_time(lending_library):
    member = lending_library.person("m1")
    assert "day" in member.say("I'd like to reserve a room")["reply"]
    assert "day" in member.say("01/02")["reply"], "it could be January or February"
    assert member.say("tomorrow")["choices"] == ["quiet", "group", "computer"]
    member.say("somewhere with PCs")
    assert member.say("20")["status"] == "needs_input", "it is over the maximum"
    tomorrow = str(datetime.now(UTC).date() + timedelta(1))
    assert member.propose("two")["arguments"] == {"day": tomorrow, "room": "computer", "people": 2}


@pytest.mark.parametrize(("message", "loan"), [("renew loan 12", 12), ("renew 7", 7), ("please renew dune", 3)])
def test_small_integer_ids(lending_library, message, loan):
    assert lending_library.person("m1").propose(message)["arguments"] == {"loan_id": loan}


@pytest.mark.parametrize("message", ["renew loan 12", "renew 12"])
def test_someone_elses_id_is_not_swapped_for_ones_own(lending_library, message):
    assert lending_library.person("m2").say(message)["actions"] == []


def test_a_long_gap_is_cut_and_the_words_around_it_are_read(me):
    action = me.propose(f"Refund $5{' ' * 7000}of {me.lamp}")
    assert (action["arguments"]["order_id"], len(me.transcript()[0]["text"])) == (
        me.lamp,
        len("Refund $5of ") + 16 + 10,
    )


@pytest.mark.parametrize("opening", ["Please change the address of {id} to ", None])
def test_a_text_on_several_lines_is_taken_without_the_signature(me, opening):
    if not opening:
        me.say(f"I have to update the shipping address on {me.backpack}")
    action = me.propose((opening or "").format(id=me.backpack) + "7 Kiln Row\nLittle Marsh\nBath BA2 7QX\nThanks")
    assert action["arguments"]["address"] == "7 Kiln Row, Little Marsh, Bath BA2 7QX"
