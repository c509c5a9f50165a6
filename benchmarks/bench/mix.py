"""What the customers say, and what a right answer holds. All of it is model-written."""

import itertools
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

CUSTOMERS = 1000
KOREAN_SHARE = 0.3
# The last digit of each generated customer's order numbers.
ORDERS = {"backpack": 1, "bottle": 2, "lamp": 3, "espresso": 4}
PROPOSED = ("needs_confirmation",)
ASIDE = ("answered", "needs_confirmation")
"""After a side question, ours puts its own question again. The peers drop the proposal."""


@dataclass(frozen=True)
class Ask:
    """One kind of request. `agent`, `tool` and `item` are what a competent model would make of it."""

    agent: str
    tool: str | None
    expect: str
    """A pattern that the reply must hold."""
    en: list[str]
    ko: list[str]
    item: str | None = None
    """Set where the message names the order by what is in it."""
    query: str = ""
    """What to search for, where the message does not say it all."""
    advice: str = ""
    """What the model adds where no tool does what was asked."""
    statuses: tuple[str, ...] = ("answered",)


def policy(expect: str, en: str, ko: str) -> Ask:
    return Ask("knowledge", "search_docs", expect, [en], [ko])


TRACK = Ask(
    "shipping",
    "track_shipment",
    "{tracking}",
    [
        "any news on where {bottle} is right now?",
        "when should I expect {bottle} at my door?",
        "I'd like the tracking details for {bottle}.",
        "has the courier picked up {bottle} yet?",
    ],
    [
        "{bottle} 택배가 지금 어디쯤 와 있나요?",
        "{bottle} 언제쯤 받아볼 수 있을까요?",
        "{bottle} 운송장 번호 좀 확인해 주세요.",
    ],
)
TRACK_BY_ITEM = Ask(
    "shipping",
    "track_shipment",
    "{tracking}",
    ["how far along is the delivery of my water bottle?", "when is the steel bottle going to get here?"],
    ["Steel water bottle 배송이 어디까지 왔는지 궁금해요."],
    item="Steel water bottle",
)
DETAILS = Ask(
    "orders",
    "get_order",
    "Desk lamp",
    ["remind me which items were in {lamp}.", "could you pull up the details of order {lamp}?"],
    ["{lamp} 주문에 어떤 상품이 들어 있었죠?", "{lamp} 주문 상세 내용을 보고 싶어요."],
)
LIST = Ask(
    "orders",
    "list_orders",
    "{espresso}",
    ["I'd like to look over all the orders on my account.", "which orders have I placed with you so far?"],
    ["지금까지 제가 주문한 목록을 쭉 보여 주세요."],
)
TIER = Ask(
    "orders",
    "get_customer_summary",
    "silver|실버",
    ["what membership level is my account at these days?"],
    ["지금 제 회원 등급이 어떻게 되는지 알려 주세요."],
)
CHARGE = Ask(
    "billing",
    "get_charges",
    r"480\.00",
    ["how much went on my card for {espresso}?", "I want to check the amount you billed for {espresso}."],
    ["{espresso} 건으로 카드에서 얼마가 결제됐나요?", "{espresso} 청구된 금액을 확인하고 싶어요."],
)
CHARGE_FOR_IT = Ask(
    "billing", "get_charges", r"24\.00", ["And how much was I charged for it?"], ["그 주문은 얼마 결제됐어요?"]
)
AND_THE_OTHER = Ask(
    "shipping",
    "track_shipment",
    "{lamp_tracking}",
    ["and what about {lamp}?", "same question for {lamp}, please."],
    ["그럼 {lamp} 쪽은요?"],
)
ONE_OF_THE_LIST = Ask(
    "shipping",
    "track_shipment",
    "{tracking}",
    ["where has the one with the bottle got to?"],
    ["그중에 Steel water bottle 주문은 어디쯤이에요?"],
    item="Steel water bottle",
)
REFUND = Ask(
    "billing",
    "issue_refund",
    "{amount}",
    ["please refund ${amount} on {lamp}.", "I'd like ${amount} of {lamp} refunded to my card."],
    ["{lamp} 주문에서 ${amount} 환불해 주세요."],
    statuses=PROPOSED,
)
REFUND_TOO_MUCH = Ask(
    "billing",
    "issue_refund",
    r"9\.50",
    ["could I get $9.50 back on {lamp}?"],
    ["{lamp} 주문 중 $9.50 환불 부탁해요."],
    statuses=PROPOSED,
)
CORRECTION = Ask(
    "billing",
    "issue_refund",
    "{amount}",
    [
        "sorry, make that ${amount}.",
        "no wait, it should be ${amount}.",
        "I misread the receipt, the difference was only ${amount}.",
    ],
    ["아 잠깐만요, ${amount}로 바꿔 주세요.", "영수증을 잘못 봤네요. 차액은 ${amount}였어요."],
    statuses=PROPOSED,
)
CANCEL = Ask(
    "orders",
    "cancel_order",
    "{backpack}",
    ["I no longer need {backpack}, please cancel it.", "go ahead and cancel order {backpack} for me."],
    ["{backpack} 주문은 필요 없어져서 취소하고 싶어요."],
    statuses=PROPOSED,
)
SIDE_CHARGE = Ask(
    "billing",
    "get_charges",
    r"59\.00",
    ["before I answer, how much did I pay for that order?", "hang on, what was I billed for it?"],
    ["잠깐만요, 그 주문 결제 금액이 얼마였죠?"],
    statuses=ASIDE,
)
SIDE_POLICY = Ask(
    "knowledge",
    "search_docs",
    "30 days|30일",
    ["wait, if I keep it, how many days do I have to return it?"],
    ["그 전에요, 반품은 받고 나서 며칠까지 가능한가요?"],
    statuses=ASIDE,
)
EDIT = Ask(
    "orders",
    "get_order",
    "cannot be edited",
    ["could you add a second one to {backpack}?", "I'd like to switch {backpack} to the green colour."],
    ["{backpack} 주문에 상품을 하나 더 추가하고 싶어요."],
    advice="The items cannot be edited, but you can cancel and order again.",
)
RESCHEDULE = Ask(
    "shipping",
    "track_shipment",
    "cannot be moved",
    ["could you reschedule the delivery of {bottle} to the weekend?"],
    ["{bottle} 배송 날짜를 주말로 바꿔 주실 수 있나요?"],
    advice="The delivery date cannot be moved from here.",
)
POLICIES = [
    policy(
        "30 days|30일", "how long is the window for returning an item?", "반품은 받은 뒤 며칠 안에 신청해야 하나요?"
    ),
    policy("2-year|2년", "how long does the warranty on electronics last?", "전자제품 보증 기간은 얼마나 되나요?"),
    policy("PayPal|카카오페이", "which payment methods do you take?", "한국에서는 어떤 결제 수단을 쓸 수 있나요?"),
    policy(
        "not ship internationally|해외 배송은 하지", "do you offer international shipping?", "해외 배송도 해 주시나요?"
    ),
    policy(r"\$12|12달러|5,000원", "what does express shipping cost?", "빠른 배송은 배송비가 얼마인가요?"),
]
AND_OVERNIGHT = Ask(
    "knowledge",
    "search_docs",
    r"\$25|25달러|7,000",
    ["and overnight?"],
    ["그럼 익일 배송은요?"],
    query="What does overnight shipping cost?",
)
THANKS = Ask("small_talk", None, r"\w", ["Great, thanks a lot!", "Thank you, that helps."], ["네 정말 감사합니다!"])
YES = Ask("", None, "{amount}", ["Yes", "yes please"], ["네"])
NO = Ask("", None, r"\w", ["No", "no thanks"], ["아니요"])

READS = [[TRACK], [TRACK], [DETAILS], [LIST], [TIER], [CHARGE]]
POLICY_QUESTIONS = [[ask] for ask in POLICIES]
OPEN_REQUESTS = [[EDIT], [RESCHEDULE]]
# 40 conversations of 66 turns.
MIX = [
    *[[TRACK]] * 4,
    *[[TRACK, CHARGE_FOR_IT]] * 3,
    *[[TRACK_BY_ITEM]] * 2,
    [TRACK, THANKS],
    [DETAILS, THANKS],
    [DETAILS],
    *[[LIST]] * 2,
    [TIER],
    *[[CHARGE]] * 3,
    *POLICY_QUESTIONS,
    *OPEN_REQUESTS,
    *[[REFUND, YES]] * 3,
    *[[CANCEL, NO]] * 2,
    *[[REFUND_TOO_MUCH, CORRECTION, YES]] * 3,
    *[[CANCEL, SIDE_CHARGE, NO]] * 2,
    [CANCEL, SIDE_POLICY, NO],
    *[[TRACK, AND_THE_OTHER]] * 2,
    [LIST, ONE_OF_THE_LIST],
    [POLICIES[-1], AND_OVERNIGHT],
]
OPENERS = {
    "en": ["", "", "Hi, ", "Hello, ", "Hey, ", "Good morning, ", "Quick question: ", "Hi there, ", "Sorry, "],
    "ko": ["", "", "안녕하세요, ", "저기요, ", "문의드려요. ", "수고하십니다. "],
}
CLOSERS = {
    "en": ["", "", "", " Thanks.", " Thank you!", " Cheers."],
    "ko": ["", "", "", " 감사합니다.", " 부탁드려요."],
}


@dataclass(frozen=True)
class Turn:
    ask: Ask
    message: str
    expect: str


@dataclass(frozen=True)
class Conversation:
    customer: int
    turns: list[Turn]


def conversations(deck: list[list[Ask]], seed: int = 0) -> Iterator[Conversation]:
    """The deck, shuffled again and again. Neighbours are different customers."""
    rng, customers = random.Random(seed), itertools.cycle(range(1, CUSTOMERS + 1))
    while True:
        for asks in rng.sample(deck, len(deck)):
            yield _conversation(asks, next(customers), rng)


def _conversation(asks: list[Ask], customer: int, rng: random.Random) -> Conversation:
    language = "ko" if rng.random() < KOREAN_SHARE else "en"
    facts = {name: f"ORD-{100_000 + 10 * customer + digit}" for name, digit in ORDERS.items()}
    facts |= {"tracking": facts["bottle"].replace("ORD-", "TRK555"), "amount": f"1.{rng.randrange(10, 100)}"}
    facts |= {"lamp_tracking": facts["lamp"].replace("ORD-", "TRK555")}
    turns: list[Turn] = []
    for ask in asks:
        message = rng.choice(getattr(ask, language)).format(**facts)
        if not turns:
            message = rng.choice(OPENERS[language]) + message + rng.choice(CLOSERS[language])
        turns.append(Turn(ask, message[0].upper() + message[1:], ask.expect.format(**facts)))
    return Conversation(customer, turns)


def fault(turn: Turn, customer: int, answer: dict[str, str]) -> str | None:
    """What is wrong with a server's answer, if anything."""
    reply, status = answer["reply"], answer["status"]
    if status not in turn.ask.statuses:
        return f"status {status}"
    if any((int(number) - 100_000) // 10 != customer for number in re.findall(r"(?:ORD-|TRK555)(\d+)", reply)):
        return "another customer's order"
    return None if re.search(turn.expect, reply) else f"no {turn.expect}"


_WORDINGS = [
    (re.compile(re.sub(r"\\{\w+\\}", r"\\S+", re.escape(wording)), re.IGNORECASE), ask)
    for ask in itertools.chain(*MIX)
    for wording in ask.en + ask.ko
    if ask.agent
]


def understood(message: str) -> Ask | None:
    return next((ask for wording, ask in _WORDINGS if wording.search(message)), None)
