"""Words that look like a request or a value, and are none."""

from datetime import UTC, datetime, timedelta

import pytest

OAK = "12 Oak St, Austin TX 78701"


@pytest.mark.parametrize(
    "message",
    [
        "I had a $4 voucher on {id}, please refund it",
        "another shop sells it for $30, refund {id}",
        "refund {id} minus $6 for postage",
        "refund {id} except for $6",
        "refund {id}, you can keep $3",
        "refund fourteen fifty on {id}",
        "refund {id} but not the whole amount",
        "refund {id}, I bought a new one for 30 dollars",
        "refund me for just the broken bulb on {id}",
        "{id} 6달러 빼고 환불해 주세요",
        "{id} 4달러 쿠폰 썼는데 환불해 주세요",
    ],
)
def test_an_amount_that_is_not_the_one_asked_for_gets_a_question(me, message):
    assert me.say(message.format(id=me.lamp))["reply"] in ("How much should I refund?", "얼마를 환불해 드릴까요?")
    assert me.propose("$9")["arguments"] == {"order_id": me.lamp, "amount": "9.00"}


@pytest.mark.parametrize(
    ("message", "amount"),
    [
        ("{id} is $10 cheaper elsewhere so I want a full refund", "42.50"),
        ("{id} 10달러 쿠폰 썼는데 전액 환불해 주세요", "42.50"),
        ("I paid $42.50 for {id} and I want a refund", "42.50"),
        ("I paid $42.50 for {id} and want a $10 refund", "10.00"),
        ("I want a refund on {id}, $10 would be fair", "10.00"),
        ("I was overcharged $5 on {id}, refund that please", "5.00"),
    ],
)
def test_the_amount_asked_for_is_told_from_the_story(me, message, amount):
    assert f"${amount}" in me.propose(message.format(id=me.lamp))["summary"]


@pytest.mark.parametrize("correction", ["no, the whole thing", "아니 전액이요"])
def test_a_part_is_corrected_to_the_whole(me, correction):
    first = me.propose(f"Refund $10 of {me.lamp}")
    assert "$42.50" in me.propose(correction)["summary"]
    assert me.status_of(first) == "rejected"


@pytest.mark.parametrize(
    ("message", "address"),
    [
        ("change the address of {id} to 5 Elm Road, Boston because I moved", "5 Elm Road, Boston"),
        ("change the address of {id}. the old one is 9 Pine Ave and the new one is 12 I St NW", "12 I St NW"),
        ("Change the address of {id} to 8 N. Park Ave. Apt. 4, Troy. Sorry!", "8 N. Park Ave. Apt. 4, Troy"),
        (
            "My new address is 17 Bay Road, Troy NY 12180. Please change the address for {id}.",
            "17 Bay Road, Troy NY 12180",
        ),
        ("새 주소는 대구 중구 공평로 88입니다. {id} 배송지 변경해주세요", "대구 중구 공평로 88"),
        ("{id} 주소를 서울시 강남구 역삼로 10에서 부산시 수영구 광안로 22로 바꿔주세요", "부산시 수영구 광안로 22"),
    ],
)
def test_only_the_new_value_is_taken(me, message, address):
    turn = me.say(message.format(id=me.backpack))
    turn = me.say("yes") if turn["choices"] == [address] else turn  # one that is in doubt is offered first
    assert [action["arguments"] for action in turn["actions"]] == [{"order_id": me.backpack, "address": address}]
    assert turn["status"] == "needs_confirmation"


def test_a_question_after_the_answer_does_not_lose_it(me):
    me.say(f"I need to change the delivery address of {me.backpack}")
    assert me.propose(f"{OAK}. Will it still arrive on time?")["arguments"]["address"] == OAK


@pytest.mark.parametrize(
    "answer",
    [
        "I don't live at 9 Pine Ave anymore",
        "it's going to 9 Pine Ave, Denver but I moved",
        "give me 5 minutes",
        "hold on, let me look",
        "서울시 강남구 역삼로 10으로 잘못 되어 있어요",
    ],
)
def test_a_sentence_is_no_address_and_the_question_stands(me, answer):
    me.say(f"I need to change the delivery address of {me.backpack}")
    assert me.say(answer)["actions"] == []
    assert me.propose(f"{OAK} thanks, I move on the 3rd")["arguments"] == {"order_id": me.backpack, "address": OAK}


@pytest.mark.parametrize("correction", ["sorry, it's 21 not 12", "12 말고 21이요"])
def test_one_number_of_a_text_is_corrected(me, correction):
    me.propose(f"Change the address of {me.backpack} to {OAK}")
    assert me.propose(correction)["arguments"]["address"] == "21 Oak St, Austin TX 78701"


@pytest.mark.parametrize("fragment", ["no, 35 Oak St", "the zip is 787", "add apt 4B"])
def test_a_fragment_does_not_become_the_whole_text(me, fragment):
    first = me.propose(f"Change the address of {me.backpack} to {OAK}")
    turn = me.say(fragment)
    assert (turn["status"], turn["actions"], turn["replaced"]) == ("needs_input", [], [first["id"]])


@pytest.mark.parametrize(
    "message", ["cancel the return on {id}", "please undo that refund for {id}", "{id} 반품 신청 취소해 주세요"]
)
def test_undoing_an_action_is_offered_to_a_person(me, message):
    turn = me.say(message.format(id=me.lamp))
    assert (turn["status"], turn["tool_calls"]) == ("declined", [])
    assert me.say("yes")["status"] == "handed_off"


@pytest.mark.parametrize("message", ["cancel the refund", "ok cancel that", "환불 취소해 주세요"])
def test_cancelling_a_proposal_drops_it(me, message):
    action = me.propose(f"Refund {me.lamp}")
    assert me.say(message)["tool_calls"] == []
    assert me.status_of(action) == "rejected"


@pytest.mark.parametrize("message", ["can I return {id} if I opened the box?", "{id} 개봉했어도 반품 가능한가요"])
def test_asking_whether_a_case_is_allowed_proposes_nothing(me, message):
    assert me.say(message.format(id=me.lamp))["actions"] == []


def test_an_action_for_a_later_day_is_not_proposed_now(me):
    assert me.say(f"If {me.backpack} hasn't shipped by Friday, cancel it")["actions"] == []


@pytest.mark.parametrize("words", ["환불은 필요 없고", "환불 말고"])
def test_an_action_that_is_turned_down_for_another_is_not_proposed(me, words):
    assert me.propose(f"{me.lamp} {words} 교환해 주세요")["tool"] == "start_return"


def test_two_commands_about_named_things_are_both_served(me):
    proposed = [
        (a["tool"], a["arguments"]["order_id"]) for a in me.say("cancel the backpack and refund the lamp")["actions"]
    ]
    assert proposed == [("cancel_order", me.backpack), ("issue_refund", me.lamp)]


@pytest.mark.parametrize(("answer", "status"), [("no problem, go ahead", "succeeded"), ("absolutely not", "rejected")])
def test_a_yes_or_no_with_the_other_word_in_it(me, answer, status):
    action = me.propose(f"Cancel {me.backpack}")
    me.say(answer)
    assert me.status_of(action) == status


def test_a_thumb_is_no_yes_and_the_question_stands(me):
    action = me.propose(f"Cancel {me.backpack}")
    me.say("👍")
    assert me.status_of(action) == "pending"
    me.say("yes")
    assert me.status_of(action) == "succeeded"


@pytest.mark.parametrize("answer", ["not the third one", "세번째 거 말고"])
def test_a_position_that_is_ruled_out_is_not_picked(me, answer):
    me.say("I want a refund")
    assert me.say(answer)["status"] == "needs_input"
    assert me.propose("3")["arguments"] == {"order_id": me.lamp}


def test_a_message_with_an_id_is_not_out_of_scope(me):
    assert me.say("give me a recipe for soup")["status"] == "declined"
    assert me.say(f"give me a recipe for soup {me.lamp}")["status"] == "needs_input"


@pytest.mark.parametrize("answer", ["the one on the 31st", "31 January 2031"])
def test_a_candidate_by_its_date(lending_library, answer):
    member = lending_library.person("m1")
    assert len(member.say("renew a loan")["choices"]) == 3
    assert member.propose(answer)["arguments"] == {"loan_id": 7}


def test_a_command_of_another_kind_proposes_nothing(lending_library):
    assert lending_library.person("m1").say("cancel the quiet room for 3 people tomorrow")["actions"] == []


def test_an_actions_day_with_no_year_is_not_long_past(lending_library):
    day = datetime.now(UTC).date() + timedelta(240)
    action = lending_library.person("m1").propose(f"book a quiet room for 3 people on {day:%B} {day.day}")
    assert action["arguments"]["day"] == str(day)


def test_with_few_examples_the_documents_are_asked_before_declining(lending_library):
    member = lending_library.person("m1")
    assert "yard" in member.say("where can I park my bicycle?")["reply"]
    assert member.say("who won the world cup?")["status"] == "declined"


def test_a_question_about_the_world_that_shares_a_word_starts_no_action(me):
    turn = me.say("Which president had the longest inaugural address?")
    assert turn["tool_calls"] == [] or turn["status"] == "declined"
    assert "Which order" not in turn["reply"]


@pytest.mark.parametrize(
    ("message", "tool"),
    [
        ("Refund {}, the carton was squashed and it is broken", "issue_refund"),
        ("{} turned up in pieces, I want my money back", "issue_refund"),
        ("{} 환불해 주세요. 깨져서 왔어요", "issue_refund"),
        ("{} came broken, I don't want a refund", "report_delivery_problem"),
    ],
)
def test_what_is_asked_for_outweighs_the_reason_given(me, message, tool):
    assert [action["tool"] for action in me.say(message.format(me.lamp))["actions"]] == [tool]


def test_an_action_that_is_only_told_of_does_not_outweigh_the_rest(me):
    turn = me.say(f"{me.lamp} came broken. Last time I got a refund")
    assert "issue_refund" not in [action["tool"] for action in turn["actions"]]


@pytest.mark.parametrize("remark", ["my receipt says $7.25", "영수증을 잘못 봤네요. 차액은 $2.10였어요."])
def test_an_amount_that_is_only_stated_starts_no_tool_that_takes_none(me, remark):
    first = me.propose(f"Refund $9 of {me.lamp}")
    assert [action["id"] for action in me.say(remark)["actions"]] == [first["id"]]


def test_a_request_beside_a_proposal_may_name_an_amount(me):
    me.propose(f"Refund $9 of {me.lamp}")
    assert "email_invoice" in [action["tool"] for action in me.say("send me the invoice for $42.50")["actions"]]
