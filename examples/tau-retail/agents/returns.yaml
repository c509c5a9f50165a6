description: Returning items of a delivered order for a refund.
tools: [return_delivered_order_items, list_orders, get_order_details, list_payment_methods]
instructions: An order has only one return or exchange, so ask whether the customer has named all the items.
