description: Swapping items of an order that has not been sent for other variants.
tools: [modify_pending_order_items, list_replacements, list_orders, get_order_details, list_payment_methods]
instructions: Items can be changed only once, so ask whether the customer has named them all.
