"""How long a search and a report take with many stored conversations, a third of them in Korean.

python -m benchmarks.reports [--conversations 10000] [--redis]
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from urllib.parse import quote

from benchmarks.scratch_shop import scratch_shop
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, transcript_key
from supervisor.conversations.turn import Turn
from supervisor.settings import DAY
from supervisor.store import Append
from supervisor.store.ids import new_id
from supervisor.store.records import Change
from tests.support.desk import Desk

TALKS = [
    ["Where is my order ORD-1002?", "What was I billed for it?", "What is your return policy?"],
    ["Which orders do I have?", "When will ORD-1002 arrive?", "How long does shipping take?"],
    ["ORD-1002 배송 조회해 주세요", "그 주문 결제 내역 알려 주세요", "반품 정책이 어떻게 되나요?"],
]
FIRST_NUMBER, AT_ONCE, TRIES = 500_000, 100, 7
SEARCHES = ["", "absent", f"#{FIRST_NUMBER}", f"ord{FIRST_NUMBER + 1} arrive", "쿠폰을", "Guest 0a0b0c", "order"]


def played(desk: Desk, messages: list[str]) -> list[Turn]:
    customer = desk.person("c1")
    return [desk.run(desk.services.records.get, Turn, customer.say(each)["turn_id"]) for each in messages]


def copy_of(talk: list[Turn], number: int) -> Iterator[Change]:
    conversation = Conversation(user=f"guest:{number:024x}" if number % 5 == 0 else f"u{number}")
    for model in talk:
        texts = {name: getattr(model, name).replace("1002", str(number)) for name in ("message", "reply")}
        own = {"id": new_id(), "conversation_id": conversation.id, "user": conversation.user}
        yield (turn := Turn(**dict(model) | texts | own))
        for message in (Message(role="user", text=turn.message), Message(role="assistant", text=turn.reply)):
            message.turn_id = conversation.turn_id = turn.id
            yield Append(transcript_key(conversation.id), message.model_dump_json(), DAY)
    yield conversation


def measure(desk: Desk, count: int) -> None:
    talks = [played(desk, messages) for messages in TALKS]
    for start in range(0, count, AT_ONCE):
        numbers = range(FIRST_NUMBER + start, FIRST_NUMBER + min(start + AT_ONCE, count))
        desk.run(desk.services.records.save, *(each for n in numbers for each in copy_of(talks[n % len(talks)], n)))
    print(f"{count} conversations of 6 messages; medians of {TRIES}\n{'':24}{'elapsed':>10}{'CPU':>10}  found")
    paths = {f"search {typed!r}": f"conversations?q={quote(typed)}" for typed in SEARCHES}
    for name, path in (paths | {"report of 30 days": "report?days=30"}).items():
        times = []
        for _ in range(TRIES):
            began = time.perf_counter(), time.process_time()
            answer = desk.admin.get(f"/admin/{path}").raise_for_status()
            times.append((time.perf_counter() - began[0], time.process_time() - began[1]))
        elapsed, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"{name:24}{elapsed:7.0f} ms{cpu:7.0f} ms  {len(answer.json().get('items', ())) or ''}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--conversations", type=int, default=10_000)
    parser.add_argument("--redis", action="store_true", help="CPU time then leaves out Redis's own")
    given = parser.parse_args()
    with scratch_shop(on_redis=given.redis) as desk:
        measure(desk, given.conversations)
