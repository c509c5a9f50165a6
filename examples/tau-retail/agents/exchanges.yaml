description: Exchanging items of a delivered order for other variants.
tools: [exchange_delivered_order_items, list_replacements, list_orders, get_order_details, list_payment_methods]
instructions: An order has only one return or exchange, so ask whether the customer has named all the items.
