"""τ²-bench's retail policy as plain Python on its db.json. It shares no code with the workspace that it checks."""

import json
from copy import deepcopy
from pathlib import Path

ADDRESS = ("address1", "address2", "city", "state", "country", "zip")


class Forbidden(Exception):
    pass


def require(condition: object, rule: str) -> None:
    if not condition:
        raise Forbidden(rule)


def cents(dollars: float) -> int:
    return round(dollars * 100)


class Shop:
    """`state` holds all that a call can change."""

    def __init__(self, folder: Path) -> None:
        self.data = json.loads((folder / "db.json").read_bytes())
        self.items = {id: (p, item) for p, of in self.data["products"].items() for id, item in of["variants"].items()}
        self.start = {id: _user(user) for id, user in self.data["users"].items()}
        self.start |= {id: _order(order) for id, order in self.data["orders"].items()}
        self.reset("")

    def reset(self, user: str) -> None:
        self.user, self.state = user, dict(self.start)

    def apply(self, name: str, arguments: dict) -> None:
        """Raises `Forbidden`, having changed nothing."""
        getattr(self, name)(**arguments)

    def find_user_id_by_email(self, email):
        require(self.data["users"][self.user]["email"].lower() == email.lower(), "not the user's e-mail")

    def find_user_id_by_name_zip(self, first_name, last_name, zip):
        name = self.data["users"][self.user]["name"]
        known = name["first_name"].lower(), name["last_name"].lower(), self.state[self.user]["address"][-1]
        require(known == (first_name.lower(), last_name.lower(), zip), "not the user's name and zip")

    def get_user_details(self, user_id):
        require(user_id == self.user, "another user")

    def get_order_details(self, order_id):
        require(self.data["orders"].get(order_id, {}).get("user_id") == self.user, "not the user's order")

    def get_product_details(self, product_id):
        require(product_id in self.data["products"], "no such product")

    def get_item_details(self, item_id):
        require(item_id in self.items, "no such item")

    def list_all_product_types(self):
        """Always allowed."""

    def calculate(self, expression):
        """Always allowed."""

    def modify_user_address(self, user_id, **address):
        self.get_user_details(user_id)
        self._own(user_id)["address"] = [address[part] for part in ADDRESS]

    def modify_pending_order_address(self, order_id, **address):
        self._order(order_id, "pending")["address"] = [address[part] for part in ADDRESS]

    def cancel_pending_order(self, order_id, reason):
        order = self._order(order_id, "pending")
        require(reason in ("no longer needed", "ordered by mistake"), "not an accepted reason")
        method, paid = _paid(order)
        self._charge(order, method, -paid)
        order |= {"status": "cancelled", "cancel_reason": reason}

    def modify_pending_order_payment(self, order_id, payment_method_id):
        order = self._order(order_id, "pending")
        method, paid = _paid(order)
        require(payment_method_id != method, "the same payment method")
        self._can_pay(payment_method_id, paid)
        self._charge(order, payment_method_id, paid)
        self._charge(order, method, -paid)

    def modify_pending_order_items(self, order_id, item_ids, new_item_ids, payment_method_id):
        order = self._order(order_id, "pending")
        swaps = self._swaps(order, item_ids, new_item_ids, payment_method_id)
        for line, new, difference in swaps:
            order["items"][line] = (new, order["items"][line][1] + difference)
        self._charge(order, payment_method_id, sum(difference for _, _, difference in swaps))
        order["status"] = "pending (item modified)"

    def exchange_delivered_order_items(self, order_id, item_ids, new_item_ids, payment_method_id):
        order = self._order(order_id, "delivered")
        swaps = self._swaps(order, item_ids, new_item_ids, payment_method_id)
        order |= {"status": "exchange requested", "send_backs": sorted((*swap, payment_method_id) for swap in swaps)}

    def return_delivered_order_items(self, order_id, item_ids, payment_method_id):
        order = self._order(order_id, "delivered")
        self._can_pay(payment_method_id, 0)
        is_gift_card = self.state[self.user]["balances"][payment_method_id] is not None
        require(is_gift_card or payment_method_id == _paid(order)[0], "neither the original method nor a gift card")
        lines = [(line, None, -order["items"][line][1], payment_method_id) for line in _lines(order, item_ids)]
        order |= {"status": "return requested", "send_backs": sorted(lines)}

    def _own(self, key: str) -> dict:
        self.state[key] = deepcopy(self.state[key])
        return self.state[key]

    def _order(self, order_id: str, status: str) -> dict:
        self.get_order_details(order_id)
        require(self.state[order_id]["status"] == status, f"the order is not {status}")
        return self._own(order_id)

    def _swaps(self, order: dict, old_ids: list, new_ids: list, method: str) -> list[tuple[int, str, int]]:
        require(len(old_ids) == len(new_ids), "the lists differ in length")
        swaps, products = [], {}
        for line, old, new in zip(_lines(order, old_ids), old_ids, new_ids, strict=True):
            require(new in self.items and self.items[new][0] == self.items[old][0], "another product")
            require(new != old, "the same options")
            require(self.items[new][1]["available"], "not available")
            products.setdefault(self.items[old][0], []).append((old, line, new))
        # Which of two old items of one product becomes which new one changes nothing, so it is done in one way.
        for alike in products.values():
            for (_, line, _), new in zip(sorted(alike), sorted(new for _, _, new in alike), strict=True):
                swaps.append((line, new, cents(self.items[new][1]["price"]) - order["items"][line][1]))
        self._can_pay(method, sum(difference for _, _, difference in swaps))
        return swaps

    def _can_pay(self, method: str, amount: int) -> None:
        balances = self.state[self.user]["balances"]
        require(method in balances, "not the user's payment method")
        require(balances[method] is None or balances[method] >= amount, "too little on the gift card")

    def _charge(self, order: dict, method: str, amount: int) -> None:
        order["payments"].append((amount, method))
        balances = self._own(self.user)["balances"]
        if balances[method] is not None:
            balances[method] -= amount


def _user(user: dict) -> dict:
    balances = {id: cents(m["balance"]) if "balance" in m else None for id, m in user["payment_methods"].items()}
    return {"address": [user["address"][part] for part in ADDRESS], "balances": balances}


def _order(order: dict) -> dict:
    signs = {"payment": 1, "refund": -1}
    return {
        "status": order["status"],
        "cancel_reason": None,
        "address": [order["address"][part] for part in ADDRESS],
        "items": [(item["item_id"], cents(item["price"])) for item in order["items"]],
        "payments": [
            (signs[p["transaction_type"]] * cents(p["amount"]), p["payment_method_id"])
            for p in order["payment_history"]
        ],
        "send_backs": [],
    }


def _paid(order: dict) -> tuple[str, int]:
    """The method that paid last, and how much."""
    return next((method, amount) for amount, method in reversed(order["payments"]) if amount > 0)


def _lines(order: dict, item_ids: list) -> list[int]:
    left: list = [id for id, _ in order["items"]]
    lines = []
    for id in item_ids:
        require(id in left, "not in the order")
        lines.append(left.index(id))
        left[lines[-1]] = None
    return lines
