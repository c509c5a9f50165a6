"""The tools of τ²-bench retail under their own signatures, for one flat agent. They change the shop at once."""

import json
from typing import Literal

from pydantic_ai import Tool
from tau_retail_policy import ADDRESS, Forbidden, Shop

from supervisor import Refusal
from supervisor.workspace import Workspace


class FlatTools:
    def __init__(self, shop: Shop, workspace: Workspace) -> None:
        self._shop, self._calculate, self.handed_off = shop, workspace.tools["calculate"].function, False

    def all(self) -> list[Tool]:
        return [
            Tool(getattr(self, name), sequential=True) for name in vars(FlatTools) if name[0] != "_" and name != "all"
        ]

    def _done(self, name: str, given: dict, answer=lambda: "Done.") -> str:
        try:
            self._shop.apply(name, {key: value for key, value in given.items() if key != "self"})
        except Forbidden as rule:
            return f"Error: {rule}"
        return json.dumps(answer())

    def _variant(self, item_id: str) -> dict:
        product, item = self._shop.items[item_id]
        return {"name": self._shop.data["products"][product]["name"], "product_id": product, **item}

    def _order(self, order_id: str) -> dict:
        now = self._shop.state[order_id]
        items = [self._variant(id) | {"price": cents / 100} for id, cents in now["items"]]
        payments = [
            {"transaction_type": "refund" if cents < 0 else "payment", "amount": abs(cents) / 100, "method": method}
            for cents, method in now["payments"]
        ]
        changing = {"status": now["status"], "address": dict(zip(ADDRESS, now["address"], strict=True))}
        return self._shop.data["orders"][order_id] | changing | {"items": items, "payment_history": payments}

    def _user(self) -> dict:
        user, now = self._shop.data["users"][self._shop.user], self._shop.state[self._shop.user]
        methods = {
            id: method | ({} if now["balances"][id] is None else {"balance": now["balances"][id] / 100})
            for id, method in user["payment_methods"].items()
        }
        return user | {"address": dict(zip(ADDRESS, now["address"], strict=True)), "payment_methods": methods}

    def _change(self, name: str, given: dict) -> str:
        return self._done(name, given, lambda: self._order(given["order_id"]))

    def find_user_id_by_email(self, email: str) -> str:
        """Finds a user's id by their e-mail address."""
        return self._done("find_user_id_by_email", locals(), lambda: self._shop.user)

    def find_user_id_by_name_zip(self, first_name: str, last_name: str, zip: str) -> str:
        """Finds a user's id by their name and zip code."""
        return self._done("find_user_id_by_name_zip", locals(), lambda: self._shop.user)

    def get_user_details(self, user_id: str) -> str:
        """Gives a user's profile, payment methods and order ids."""
        return self._done("get_user_details", locals(), self._user)

    def get_order_details(self, order_id: str) -> str:
        """Gives an order's status, address, items, tracking and payments. An id looks like #W0000000."""
        return self._done("get_order_details", locals(), lambda: self._order(order_id))

    def get_product_details(self, product_id: str) -> str:
        """Gives a product's variants, each with its item id, options, price and availability."""
        return self._done("get_product_details", locals(), lambda: self._shop.data["products"][product_id])

    def get_item_details(self, item_id: str) -> str:
        """Gives one variant's options, price and availability."""
        return self._done("get_item_details", locals(), lambda: self._variant(item_id))

    def list_all_product_types(self) -> str:
        """Lists every product's name and id."""
        return json.dumps({product["name"]: id for id, product in self._shop.data["products"].items()})

    def calculate(self, expression: str) -> str:
        """Works out numbers with + - * / and brackets."""
        try:
            return str(self._calculate(expression))
        except Refusal as refusal:
            return f"Error: {refusal}"

    def cancel_pending_order(self, order_id: str, reason: Literal["no longer needed", "ordered by mistake"]) -> str:
        """Cancels a whole pending order, and refunds it. Get the user's yes first."""
        return self._change("cancel_pending_order", locals())

    def modify_pending_order_address(
        self, order_id: str, address1: str, address2: str, city: str, state: str, country: str, zip: str
    ) -> str:
        """Changes a pending order's address. A state is like CA, and a country like USA. Get the user's yes first."""
        return self._change("modify_pending_order_address", locals())

    def modify_user_address(
        self, user_id: str, address1: str, address2: str, city: str, state: str, country: str, zip: str
    ) -> str:
        """Changes a user's default address. A state is like CA, and a country like USA. Get the user's yes first."""
        return self._done("modify_user_address", locals(), self._user)

    def modify_pending_order_payment(self, order_id: str, payment_method_id: str) -> str:
        """Moves a pending order's payment to another method. Get the user's yes first."""
        return self._change("modify_pending_order_payment", locals())

    def modify_pending_order_items(
        self, order_id: str, item_ids: list[str], new_item_ids: list[str], payment_method_id: str
    ) -> str:
        """Replaces each of a pending order's item_ids by the new one in its place, once. Get the user's yes first."""
        return self._change("modify_pending_order_items", locals())

    def exchange_delivered_order_items(
        self, order_id: str, item_ids: list[str], new_item_ids: list[str], payment_method_id: str
    ) -> str:
        """Exchanges each of a delivered order's item_ids for the new one in its place. Get the user's yes first."""
        return self._change("exchange_delivered_order_items", locals())

    def return_delivered_order_items(self, order_id: str, item_ids: list[str], payment_method_id: str) -> str:
        """Returns items of a delivered order, once. Repeat an id for each of that item. Get the user's yes first."""
        return self._change("return_delivered_order_items", locals())

    def transfer_to_human_agents(self, summary: str) -> str:
        """Passes the user to a person, where they ask for one or no tool can help."""
        self.handed_off = True
        return "Transferred."
