"""Side questions, corrections, changes of mind, and talk about what has been done."""

import pytest

OAK = "12 Oak Stret, Apt 4, Austin TX 78701"


def pending(turn):
    return [action for action in turn["actions"] if action["status"] == "pending"]


def turn_down(shop, action, reason):
    shop.admin.post(f"/admin/actions/{action['id']}/reject", {"reason": reason}).raise_for_status()


@pytest.mark.parametrize(
    ("opening", "aside", "fact", "answer", "address"),
    [
        ("{id} has to go to a new address", "How long is the warranty?", "year", f"ok good. {OAK}", OAK),
        (
            "{id} 배송지 변경할게요",
            "보증 기간이 얼마나 되나요?",
            "년",
            "그럼 대전 서구 둔산로 100",
            "대전 서구 둔산로 100",
        ),
    ],
)
def test_a_side_question_is_answered_and_the_task_goes_on(me, opening, aside, fact, answer, address):
    question = me.say(opening.format(id=me.backpack))["reply"]
    turn = me.say(aside)
    assert fact in turn["reply"] and turn["reply"].endswith(question)
    assert me.propose(answer)["arguments"] == {"order_id": me.backpack, "address": address}


def test_a_question_that_is_passed_over_twice_more_is_let_go_with_a_word(me):
    action = me.propose(f"Cancel {me.backpack}")
    asides = [f"Track {me.bottle}", "How long is the warranty?", f"What was I charged for {me.lamp}?"]
    turns = [me.say(aside) for aside in asides]
    assert [turn["status"] for turn in turns] == ["needs_confirmation", "needs_confirmation", "answered"]
    assert action["summary"] in turns[-1]["reply"]
    assert pending(me.say("yes")) and me.status_of(action) == "pending", "the question comes first"
    assert me.confirm(action).status_code == 200


@pytest.mark.parametrize(
    ("words", "status"), [("ok thanks", "pending"), ("네 감사합니다", "pending"), ("yes", "succeeded")]
)
def test_thanks_for_a_side_answer_is_no_yes_to_the_question_after_it(me, words, status):
    action = me.propose(f"Cancel {me.backpack}")
    me.say(f"Track {me.bottle}")
    me.say(words)
    assert me.status_of(action) == status


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("Yes please, and has {bottle} shipped?", "succeeded"),
        ("네 취소해 주세요. 그리고 {bottle} 배송 조회도 해 주세요", "succeeded"),
        ("yes, but first track {bottle}", "pending"),
        ("ok, has {bottle} shipped?", "pending"),
    ],
)
def test_a_yes_beside_a_request_about_something_else(me, words, status):
    action = me.propose(f"Cancel {me.backpack}")
    turn = me.say(words.format(bottle=me.bottle))
    assert me.tracking in turn["reply"] and me.status_of(action) == status
    assert (turn["status"] == "needs_confirmation") == (status == "pending")


@pytest.mark.parametrize("words", ["Yes. Has it shipped already?", "yes, and is there a fee for cancelling?"])
def test_a_yes_beside_a_question_that_may_bear_on_it_gets_the_question_again(me, words):
    action = me.propose(f"Cancel {me.backpack}")
    assert me.say(words)["status"] == "needs_confirmation" and me.status_of(action) == "pending"


@pytest.mark.parametrize("words", ["yeah I have no use for it now", "cancel it", "응 필요 없어졌어 취소"])
def test_a_reason_to_cancel_is_not_taken_for_a_no(me, words):
    action = me.propose(f"Cancel {me.backpack}")
    me.say(words)
    assert me.status_of(action) != "rejected"


@pytest.mark.parametrize(
    ("answer", "statuses"),
    [
        ("yes", ["succeeded", "succeeded"]),
        ("yes to both", ["succeeded", "succeeded"]),
        ("네 둘 다 해주세요", ["succeeded", "succeeded"]),
        ("yes, refund it", ["succeeded", "pending"]),
        ("yes, refund both", ["pending", "pending"]),
        ("don't cancel it", ["pending", "rejected"]),
        ("no", ["rejected", "rejected"]),
    ],
)
def test_one_answer_for_two_listed_actions(me, answer, statuses):
    turn = me.say(f"Refund {me.lamp} and cancel {me.backpack}")
    assert all(action["summary"] in turn["reply"] for action in turn["actions"])
    me.say(answer)
    assert [me.status_of(action) for action in turn["actions"]] == statuses


def test_two_actions_on_one_order_are_asked_about_in_turn(shop, me):
    first, second = me.say(f"Refund $5 of {me.lamp}. Also start a return for {me.lamp}.")["actions"]
    assert second["summary"] in me.say("yes")["reply"]
    assert (me.status_of(first), me.status_of(second)) == ("succeeded", "pending")
    me.say("yes")
    assert shop.sql("SELECT COUNT(*) FROM returns WHERE order_id = :id", id=me.lamp) == [(1,)]


@pytest.mark.parametrize(
    ("correction", "address"),
    [
        ("typo, it's Street not Stret", "12 Oak Street, Apt 4, Austin TX 78701"),
        ("sorry, the zip should be 78745", "12 Oak Stret, Apt 4, Austin TX 78745"),
        ("oh the house is 21 not 12", "21 Oak Stret, Apt 4, Austin TX 78701"),
        ("no, 300 Lake Drive, Waco TX 76701", "300 Lake Drive, Waco TX 76701"),
        ("oops, I left out the building, it's block 7", None),
        ("hm that street name is misspelled", None),
    ],
)
def test_a_part_of_a_text_is_corrected_or_the_whole_is_asked_for(me, correction, address):
    first = me.propose(f"Change the address of {me.backpack} to {OAK}")
    turn = me.say(correction)
    assert [action["arguments"]["address"] for action in turn["actions"]] == [address] * bool(address)
    assert turn["replaced"] == [first["id"]] and (address or "full new address" in turn["reply"])


@pytest.mark.parametrize("correction", ["hang on, make that $90", "아니 90달러로 해주세요"])
def test_a_refused_correction_leaves_the_first_proposal_standing(shop, me, correction):
    first = me.propose(f"Refund $7 of {me.lamp}")
    turn = me.say(correction)
    assert "42.50" in turn["reply"] and [action["id"] for action in pending(turn)] == [first["id"]]
    me.say("yes")
    assert shop.refunds(me.lamp) == [700]


def test_the_earlier_version_can_be_had_back(me):
    me.propose(f"Refund {me.lamp}")
    me.propose("make it $9")
    assert "$42.50" in me.propose("actually go back to the original amount")["summary"]


@pytest.mark.parametrize("request_", ["Refund $70 of {id}", "{id} 70달러 환불해 주세요"])
def test_a_value_that_a_rule_refuses_is_asked_for_again(me, request_):
    turn = me.say(request_.format(id=me.lamp))
    assert (turn["status"], "42.50" in turn["reply"]) == ("needs_input", True)
    assert me.propose("30")["arguments"] == {"order_id": me.lamp, "amount": "30.00"}


def test_a_day_that_the_preview_shows_to_be_closed_is_asked_for_again(lending_library):
    member = lending_library.person("m1")
    assert "closed" in (turn := member.say("book a quiet room for 2 people on 25 December 2031"))["reply"]
    assert turn["status"] == "needs_input"
    assert member.propose("27 December 2031")["arguments"] == {"day": "2031-12-27", "room": "quiet", "people": 2}


@pytest.mark.parametrize("correction", ["oh, that should be $12", "아 12달러로 정정할게요"])
def test_a_correction_after_the_payment_tells_what_was_paid_and_pays_nothing(shop, me, correction):
    me.confirm(me.propose(f"Refund $18 of {me.lamp}"))
    turn = me.say(correction)
    assert "$18.00" in turn["reply"] and turn["actions"] == []
    me.say("yes")
    assert shop.refunds(me.lamp) == [1800]


def test_a_second_request_says_first_what_was_done(me):
    me.confirm(me.propose(f"Refund $18 of {me.lamp}"))
    reply = me.say(f"Please refund $4 of {me.lamp}")["reply"]
    assert reply.index("$18.00") < reply.index("$4.00")


@pytest.mark.parametrize("words", ["cheers", "so is it done?", "처리된 건가요?", "감사합니다"])
def test_after_the_button_the_reply_comes_from_the_record(me, words):
    me.confirm(me.propose(f"Refund $6 of {me.lamp}"))
    assert "refunded $6.00" in me.say(words)["reply"]


@pytest.mark.parametrize("words", ["any news on my refund?", "환불 요청 어떻게 됐나요?"])
def test_another_conversation_knows_what_waits_for_staff(shop, me, words):
    me.queue(f"Refund {me.espresso}")
    turn = shop.person(me.id).say(words)
    assert "$480.00" in turn["reply"] and turn["status"] == "answered"


@pytest.mark.parametrize("words", ["why?", "how come", "왜요?", "make it $300 then"])
def test_after_staff_reject_the_reason_is_given_and_nothing_is_queued(shop, me, words):
    turn_down(shop, me.queue(f"Refund {me.espresso}"), "The machine was never sent back.")
    turn = me.say(words)
    assert "never sent back" in turn["reply"] and turn["actions"] == []


def test_a_plain_new_request_is_queued_again_as_a_repeat(shop, me):
    turn_down(shop, first := me.queue(f"Refund {me.espresso}"), "The machine was never sent back.")
    turn = me.say(f"I want a refund for {me.espresso}")
    assert "never sent back" in turn["reply"]
    me.say("yes")
    queue = shop.admin.get("/admin/actions?status=pending&approver=admin").json()["items"]
    assert [action["repeat_of"] for action in queue if action["user"] == me.id] == [first["id"]]


@pytest.mark.parametrize(("answer", "status", "amounts"), [("yes", "rejected", ["200.00"]), ("no", "pending", [])])
def test_correcting_what_waits_for_staff_asks_to_withdraw_it_first(me, answer, status, amounts):
    first = me.queue(f"Refund {me.espresso}")
    assert me.say("actually make it $200")["actions"] == [] and me.status_of(first) == "pending"
    assert [action["arguments"]["amount"] for action in pending(me.say(answer))] == amounts
    assert me.status_of(first) == status


def test_a_request_in_place_of_another_drops_it_with_a_word(me):
    first = me.propose(f"Refund {me.lamp}")
    turn = me.say("actually I want to return it instead")
    assert ([action["tool"] for action in turn["actions"]], turn["replaced"]) == (["start_return"], [first["id"]])
    assert first["summary"] in turn["reply"]


def test_a_declined_request_can_be_taken_up_again_and_needs_a_new_yes(shop, me):
    me.propose(f"Cancel {me.backpack}")
    me.say("no")
    assert me.propose("sorry, I changed my mind again, do it after all")["tool"] == "cancel_order"
    assert shop.order_status(me.backpack) == "processing"


@pytest.mark.parametrize(
    ("question", "fact"),
    [("which carrier is that?", "Sample Post"), ("how much was it?", "$24.00"), ("운송장 번호가 뭐예요?", "TRK555")],
)
def test_a_follow_up_is_about_what_was_just_shown(me, question, fact):
    me.say(f"Show me the details of {me.bottle}")
    assert fact in me.say(question)["reply"]


def test_the_other_one_is_the_other_that_was_spoken_of(me):
    me.say(f"Track {me.bottle}")
    me.say(f"What was I charged for {me.lamp}?")
    assert "$24.00" in me.say("and the other one?")["reply"]


def test_a_greeting_and_a_goodbye_do_not_hide_the_request(me):
    assert me.tracking in me.say(f"Hello! Any date for when {me.bottle} gets here? Thanks, goodbye")["reply"]


@pytest.mark.parametrize(
    "noise", ["x" * 8000, "7 " * 4000, "?!" * 4000, "так себе " * 800, "ありがとう", "🙂"], ids=lambda noise: noise[:4]
)
def test_noise_gets_a_short_answer_and_the_task_survives(me, noise):
    me.say(f"I have to update the shipping address on {me.backpack}")
    for _ in range(3):
        turn = me.say(noise)
        assert len(turn["reply"]) < 400 and turn["actions"] == []
    assert me.propose(OAK)["arguments"] == {"order_id": me.backpack, "address": OAK}


@pytest.mark.parametrize(
    "aside",
    [
        "first a question, how long is the warranty on electronics?",
        "one second. First, how long is the warranty on electronics?",
    ],
)
def test_an_ordinal_in_passing_picks_nothing_from_the_list(me, aside):
    me.say("I need to cancel an order")
    turn = me.say(aside)
    assert "year" in turn["reply"] and turn["actions"] == []


@pytest.mark.parametrize("again", ["good. Do email the invoice", "좋아요. 영수증은 메일로 보내 주세요"])
def test_a_request_that_is_repeated_after_a_side_question_keeps_its_own_thing(me, again):
    first = me.propose(f"Email me the invoice for {me.espresso}")
    me.say(f"Has {me.bottle} shipped?")
    assert [action["id"] for action in me.say(again)["actions"]] == [first["id"]]


@pytest.mark.parametrize("again", ["ok, email me that invoice", "알겠어요. 아까 그 영수증 보내 줘요"])
def test_a_pointer_that_fits_the_proposal_and_the_side_question_is_asked_about(me, again):
    me.propose(f"Email me the invoice for {me.espresso}")
    me.say(f"Has {me.bottle} shipped?")
    assert me.bottle not in [action["arguments"]["order_id"] for action in me.say(again)["actions"]]


def test_a_question_in_a_later_clause_is_no_answer_though_it_names_a_thing(me):
    me.say("I want to return something")
    assert me.say("one thing before that, how long is the warranty on the desk lamp")["actions"] == []
