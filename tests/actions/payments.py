"""A mock payment provider. /keyed honours idempotency keys; /unkeyed pays each time that it is called.

A refund of a purchase in `slow` is only taken. It is `pending` at /refunds/REFERENCE until `end` is called.
"""

import threading
from collections import defaultdict
from pathlib import Path

from tests.support.servers import MockService

TILL = Path(__file__).with_name("till")
PAYMENTS_SECRET = "only-for-the-mock-provider-" + "0" * 16


class Payments(MockService):
    def __init__(self):
        super().__init__(self._answer)
        self.environment = {"PAYMENTS_URL": self.url, "PAYMENTS_SECRET": PAYMENTS_SECRET}
        self.paid = defaultdict(list)
        """For each purchase, (idempotency key, amount) of each payment."""
        self.script = defaultdict(list)
        """For each purchase, how its next calls are answered: functions that get `pay`, and may call it."""
        self.usually = lambda pay: pay()
        self.slow, self.states = set(), {}
        self.taken = defaultdict(list)
        """As `paid`, for the slow ones, however they end."""
        self.looks = defaultdict(list)
        """For each key, the answers to its next look-ups, in place of its state."""
        self._lock = threading.Lock()

    def calls(self, purchase):
        return [request for request in self.received if request.body and request.json["purchase"] == purchase]

    def end(self, purchase, status):
        with self._lock:
            ending = [each for each in self.taken[purchase] if self.states[each[0]] == "pending"]
            self.states |= {key: status for key, _ in ending}
            self.paid[purchase] += ending if status == "succeeded" else []

    def _answer(self, request):
        if request.method == "GET":
            key = request.path.removeprefix("/refunds/re_")
            return self.looks[key].pop(0) if self.looks[key] else {"status": self.states[key]}
        key, purchase = request.headers["idempotency-key"], request.json["purchase"]

        def pay():
            with self._lock:
                if request.path == "/unkeyed" or key not in dict(self.paid[purchase] + self.taken[purchase]):
                    (self.taken if purchase in self.slow else self.paid)[purchase].append(
                        (key, request.json["amount_minor"])
                    )
                    self.states |= {key: "pending"} if purchase in self.slow else {}
            # A repeat gets the first answer again, even where the refund has ended since.
            return {"reference": f"re_{key}"} | ({"status": "pending"} if key in self.states else {})

        return (self.script[purchase].pop(0) if self.script[purchase] else self.usually)(pay)


def pay_and_hang_up(pay):
    pay()
    return MockService.HANG_UP
