import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from supervisor.store.lease import Lease
from tests.support.servers import eventually


@pytest.mark.parametrize(
    "answer", ["y", "Yep!", "sure, go ahead", "yes cancel it please", "ok do it", "네", "ㅇㅇ", "넵 취소 부탁드려요"]
)
def test_a_plain_yes_confirms(shop, me, answer):
    me.propose(f"Cancel {me.backpack}")
    turn = me.say(answer)
    assert [action["status"] for action in turn["actions"]] == ["succeeded"]
    assert shop.order_status(me.backpack) == "cancelled"
    assert [message["text"] for message in me.transcript()][-2:] == [answer, turn["reply"]]


@pytest.mark.parametrize(
    "answer",
    [
        "yes?",
        "yes if there's no fee",
        "yes but tomorrow",
        "yes, the other one",
        "yes refund it",
        "yes 2",
        "ok wait",
        "yes, don't",
        "eyes",
        "네 근데 수수료 없으면요",
        "네?",
        "네 취소 말고요",
        "네 취소 안 할게요",
        "예전 주문이요",
    ],
)
def test_a_condition_a_question_or_a_change_is_no_yes(shop, me, answer):
    me.propose(f"Cancel {me.backpack}")
    me.say(answer)
    assert shop.order_status(me.backpack) == "processing"


@pytest.mark.parametrize(
    "answer", ["nope", "no thanks", "never mind", "don't cancel it", "아뇨 됐어요", "취소하지 마세요"]
)
def test_a_no_rejects(me, answer):
    action = me.propose(f"Cancel {me.backpack}")
    me.say(answer)
    assert me.status_of(action) == "rejected"


def test_cancel_that_withdraws_another_kind_of_proposal(me):
    action = me.propose(f"Refund {me.lamp}")
    me.say("cancel that")
    assert me.status_of(action) == "rejected"


def test_a_yes_that_waited_behind_the_proposal_confirms_nothing(shop, me, monkeypatch):
    me.say("hello")
    arrivals, taking = [], Lease.taking
    monkeypatch.setattr(Lease, "taking", lambda lease: arrivals.append(lease) or taking(lease))
    file = shop.services.gate.proposals.file

    with ThreadPoolExecutor() as pool:
        yes = []

        async def file_once_the_yes_waits(*draft):
            yes.append(pool.submit(me.say, "yes"))
            await asyncio.to_thread(eventually, lambda: len(set(arrivals)) > 1)
            return await file(*draft)

        monkeypatch.setattr(shop.services.gate.proposals, "file", file_once_the_yes_waits)
        action = me.propose(f"Cancel {me.backpack}")
        assert yes[0].result()["status"] == "needs_confirmation"
    assert me.status_of(action) == "pending"


def test_a_yes_after_a_staff_message_confirms_nothing(shop, me):
    me.say("Get me a human")
    action = me.propose(f"Cancel {me.backpack}")
    shop.admin.post(f"/admin/tickets/{me.conversation}/messages", {"text": "Would you rather keep it?"})
    shop.admin.post(f"/admin/tickets/{me.conversation}/close")
    me.say("yes")
    assert me.status_of(action) == "pending"


@pytest.mark.parametrize(
    ("correction", "order", "amount"),
    [
        ("actually make it $10", "lamp", "10.00"),
        ("yes, refund $30", "lamp", "30.00"),
        ("no, I meant the espresso machine", "espresso", "20.00"),
        ("아니 5달러만요", "lamp", "5.00"),
    ],
)
def test_a_correction_replaces_the_proposal(me, correction, order, amount):
    first = me.propose(f"Refund $20 of {me.lamp}")
    turn = me.say(correction)
    assert turn["actions"][0]["arguments"] == {"order_id": getattr(me, order), "amount": amount}
    assert (turn["replaced"], me.status_of(first)) == ([first["id"]], "rejected")


def test_a_second_request_does_not_replace_the_first(me):
    first = me.propose(f"Refund $20 of {me.lamp}")
    me.propose(f"I want a refund of $30 for {me.espresso}")
    assert me.status_of(first) == "pending"


def test_never_mind_drops_an_open_question(me):
    me.say("I'd like a refund")
    me.say("never mind")
    assert me.say("the desk lamp")["actions"] == []


def test_a_follow_up_uses_the_same_tool(me):
    me.say(f"What was I charged for {me.lamp}?")
    assert "$480.00" in me.say("and the espresso machine?")["reply"]


def test_it_is_nothing_after_two_things_were_discussed(me):
    me.say(f"Track {me.backpack} and {me.bottle}")
    assert me.say("cancel it")["status"] == "needs_input"


def test_another_thing_is_not_the_one_just_discussed(me):
    me.say(f"What is in {me.backpack}?")
    assert me.say("Please cancel my order for the toaster")["actions"] == []


def test_reads_come_before_actions_and_the_question_ends_the_reply(me):
    turn = me.say(f"Cancel {me.backpack}. Also, where is {me.bottle}?")
    assert [call["tool"] for call in turn["tool_calls"]] == ["track_shipment", "cancel_order"]
    assert turn["reply"].endswith("(yes/no)")


def test_a_second_question_waits_for_the_first_answer(me):
    me.say("Where is my parcel? Also, please email me an invoice")
    turn = me.say("the water bottle")
    assert me.tracking in turn["reply"]
    assert "invoice" in turn["reply"]


def test_an_id_alone_does_not_change_the_language(me):
    me.say("택배 어디쯤 왔나요")
    assert me.say(me.bottle)["language"] == "ko"


def test_a_name_is_taken_after_an_id_that_was_not_found(me):
    me.say("I want a refund for ORD-9999")
    assert me.propose("the lamp")["arguments"] == {"order_id": me.lamp}


def test_the_words_around_an_answer_are_left_out(me):
    me.say(f"I have to update the shipping address on {me.backpack}")
    assert me.propose("It's 9 Rue de la Paix, Paris, please")["arguments"]["address"] == "9 Rue de la Paix, Paris"


def test_each_amount_stays_with_its_own_order(me):
    actions = me.say(f"Refund $10 for {me.lamp} and $20 for {me.espresso}")["actions"]
    assert [tuple(action["arguments"].values()) for action in actions] == [(me.lamp, "10.00"), (me.espresso, "20.00")]


def test_a_slow_model_cannot_take_every_place(open_desk, model):
    desk, release = open_desk(max_turns=3, **model.settings), threading.Event()
    model.play(lambda request: release.wait(60) and "Sorry for the wait.")
    for_the_model = {"message": "Could you put one more mug in my order?"}
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(desk.shopper().post, "/chat", for_the_model) for _ in range(2)]
        try:
            eventually(lambda: len(model.requests) == 2)
            me = desk.shopper()
            refused = me.post("/chat", for_the_model)
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
            assert me.tracking in me.say(f"Track {me.bottle}")["reply"]
            assert me.say("How long is the warranty?")["citations"]
        finally:
            release.set()
    assert [future.result().status_code for future in waiting] == [200, 200]


def test_staff_read_the_request_and_not_only_the_last_answer(shop, me):
    assert me.say("I want my money back")["status"] == "needs_input"
    action = me.propose("the espresso machine")
    queue = shop.admin.get("/admin/actions?status=pending").json()["items"]
    assert [a["request"] for a in queue if a["id"] == action["id"]] == ["I want my money back\nthe espresso machine"]


def test_asking_again_in_another_language_gives_the_same_action_in_that_language(me):
    first = me.propose(f"Cancel {me.backpack}")
    again = me.propose(f"{me.backpack} 주문 취소해 주세요")
    assert again["id"] == first["id"] and "취소" in again["summary"]


@pytest.mark.parametrize(("answer", "status"), [("yes, withdraw it", "rejected"), ("no", "pending")])
def test_staff_are_asked_after_the_yes_and_the_reply_says_how_to_withdraw(shop, me, answer, status):
    def waiting():
        return [a["id"] for a in shop.admin.get("/admin/actions?status=pending&approver=admin").json()["items"]]

    action = me.propose(f"Refund {me.espresso}")
    assert action["id"] not in waiting()
    words = me.say("yes")["reply"].split('"')[1]
    assert action["id"] in waiting() and shop.refunds(me.espresso) == []
    me.say(f"Where is {me.bottle}?")
    assert "$480.00" in me.say(words)["reply"] and me.status_of(action) == "pending"
    me.say(answer)
    assert me.status_of(action) == status


def test_a_request_is_withdrawn_in_korean_too(me):
    action = me.queue(f"{me.espresso} 환불해 주세요")
    me.say(me.transcript()[-1]["text"].split('"')[1])
    me.say("네 철회해 주세요")
    assert me.status_of(action) == "rejected"


@pytest.mark.parametrize("words", ["no", "nope, nothing else. Where is my lamp?", "ok thanks", "never mind"])
def test_a_word_in_passing_withdraws_nothing(me, words):
    action = me.queue(f"Refund {me.espresso}")
    me.say(words)
    assert me.status_of(action) == "pending"


def test_a_yes_after_the_button_tells_the_outcome_again(shop, me):
    me.confirm(me.propose(f"Refund $5 of {me.lamp}"))
    assert "refunded $5.00" in me.say("ok thanks")["reply"] and shop.refunds(me.lamp) == [500]


def test_one_user_can_ask_only_so_much_of_staff_in_a_day(open_desk):
    desk = open_desk(daily_approvals_per_user=2, daily_tickets_per_user=1)
    me = desk.shopper()
    actions = [me.propose(f"Refund ${amount} of {me.espresso}") for amount in (101, 102, 103)]
    assert [me.confirm(action).status_code for action in actions] == [202, 202, 429]
    me.propose(f"Refund $104 of {me.espresso}")
    assert "today" in me.say("yes")["reply"]
    for person in (desk.shopper(), desk.shopper()):
        asked = [desk.person(person.id).say("I want to talk to a human")["status"] for _ in range(2)]
        assert asked == ["handed_off", "declined"]
    guests = [desk.guest().say("I want to talk to a human")["status"] for _ in range(4)]
    assert guests == ["handed_off"] * 3 + ["declined"]
