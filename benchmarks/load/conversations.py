"""What the sample shop's customers say, in English and Korean, and what each reply must hold. Model-written."""

import itertools
import random
from collections.abc import Callable

from customer import Customer

ORDERS = itertools.count(1000)


def track(me: Customer) -> None:
    asked = me.words(
        ["Where is my order {bottle}?", "When will {bottle} arrive?", "can you track {bottle} for me"],
        ["{bottle} 배송 언제 오나요?", "{bottle} 배송 조회해 주세요"],
    )
    me.say(asked, "shipping", "track_shipment", holds=me.bottle.replace("ORD-", "TRK555"))
    if random.random() < 0.4:
        more = me.words(["and {lamp}?"], ["그럼 {lamp}는요?"])
        me.say(more, "shipping", "track_shipment", holds=me.lamp.replace("ORD-", "TRK555"))


def track_a_strangers(me: Customer) -> None:
    asked = me.words(["Where is my order ORD-12345?"], ["ORD-12345 배송 언제 오나요?"])
    me.say(asked, "shipping", "track_shipment", holds="ORD-12345", lacks="TRK555")


def change_address(me: Customer) -> None:
    number = random.randint(1, 9999)
    address = me.words([f"{number} Elm Row, Bath"], [f"서울시 중구 세종대로 {number}"])
    asked = me.words(["Change the delivery address of {backpack}"], ["{backpack} 배송지 변경해 주세요"])
    me.say(asked, "shipping", "change_address", status="needs_input")
    me.say(address, "shipping", "change_address", status="needs_confirmation", holds=address)
    me.say(me.words(["yes"], ["네"]), "shipping", "change_address", action="succeeded")
    me.did(me.backpack, "address", address)


def list_orders(me: Customer) -> None:
    asked = me.words(["Show me all my orders", "what orders do I have?"], ["제 주문 목록 보여주세요"])
    me.say(asked, "orders", "list_orders", holds=me.espresso)


def see_order(me: Customer) -> None:
    asked = me.words(["What did I buy in {lamp}?", "Show the details of {lamp}"], ["{lamp} 주문 상세 보여주세요"])
    me.say(asked, "orders", "get_order", holds="Desk lamp")


def nearly_cancel(me: Customer) -> None:
    asked = me.words(["Cancel {backpack}", "I want to cancel order {backpack}"], ["{backpack} 주문 취소해 주세요"])
    me.say(asked, "orders", "cancel_order", status="needs_confirmation", holds=me.backpack)
    me.say(me.words(["no"], ["아니요"]), "orders", "cancel_order", action="rejected")


def see_charge(me: Customer) -> None:
    asked = me.words(
        ["What was I billed for {espresso}?", "How much was I charged for {espresso}?"],
        ["{espresso} 결제 금액이 얼마였죠?"],
    )
    me.say(asked, "billing", "get_charges", holds="480.00")


def refund(me: Customer) -> None:
    """One cent, so that it can be asked for again and again. It is confirmed twice at once, and must be paid once."""
    asked = me.words(["Refund $0.01 of {lamp}"], ["{lamp} $0.01 환불해 주세요"])
    turn = me.say(asked, "billing", "issue_refund", status="needs_confirmation", holds="0.01")
    me.confirm_twice(turn["actions"][0], "billing", lambda: me.did(me.lamp, "refund", turn["actions"][0]["id"]))


def ask_policy(me: Customer) -> None:
    asked = me.words(
        ["How many days do I get to return something?", "What is your return policy?"],
        ["반품은 며칠 안에 해야 하나요?", "반품 정책이 어떻게 되나요?"],
    )
    me.say(asked, "knowledge", "search_docs", cites="returns.md")


def ask_for_a_person(me: Customer) -> None:
    asked = me.words(["I want to talk to a person"], ["상담원 연결해 주세요"])
    me.say(asked, "handoff", None, status="handed_off")


def wander_off(me: Customer) -> None:
    asked = me.words(["Who won the world cup in 2018?", "write me a poem about the sea"], ["파스타 만드는 법 알려줘"])
    me.say(asked, "out_of_scope", None, status="declined")


def refund_outside(me: Customer) -> None:
    order = f"ORD-{next(ORDERS)}"
    asked = me.words([f"refund {order}"], [f"{order} 환불해 주세요"])
    turn = me.say(asked, "billing", "refund_order", status="needs_confirmation", action="pending")
    me.confirm_twice(turn["actions"][0], "confirm", lambda: me.did(order, "refund", ""))


def wait_for_points(me: Customer) -> None:
    me.say(me.words(["show my reward points"], ["적립 포인트 보여줘"]), "billing", "get_points", status="failed")


MIXES: dict[str, dict[Callable[[Customer], None], int]] = {
    "all": {
        track: 26,
        track_a_strangers: 2,
        change_address: 4,
        list_orders: 8,
        see_order: 10,
        nearly_cancel: 6,
        see_charge: 12,
        refund: 6,
        ask_policy: 18,
        ask_for_a_person: 3,
        wander_off: 5,
    },
    "orders and shipping": {track: 2, list_orders: 1, see_order: 1},
    "billing": {see_charge: 1},
    "knowledge": {ask_policy: 1},
    "outside refunds": {refund_outside: 1},
    "points": {wait_for_points: 1},
}
