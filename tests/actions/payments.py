"""A mock payment provider. /keyed honours idempotency keys; /unkeyed pays each time that it is called."""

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
        self._lock = threading.Lock()

    def calls(self, purchase):
        return [request for request in self.received if request.json["purchase"] == purchase]

    def _answer(self, request):
        key, purchase = request.headers["idempotency-key"], request.json["purchase"]

        def pay():
            with self._lock:
                if request.path == "/unkeyed" or key not in dict(self.paid[purchase]):
                    self.paid[purchase].append((key, request.json["amount_minor"]))
            return {"reference": f"re_{key}"}

        return (self.script[purchase].pop(0) if self.script[purchase] else self.usually)(pay)


def pay_and_hang_up(pay):
    pay()
    return MockService.HANG_UP
