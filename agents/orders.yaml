title: {en: orders, ko: 주문}
description: What the customer has ordered, their account's totals, cancelling an order, and returning or exchanging what arrived.
tools: [list_orders, get_order, get_customer_summary, cancel_order, start_return]
instructions: The items of an order cannot be edited. While it is still processing, the customer can cancel it and order again.
