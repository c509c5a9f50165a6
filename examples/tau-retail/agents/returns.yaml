description: Returning or exchanging items of a delivered order.
tools: [return_delivered_order_items, exchange_delivered_order_items, get_user_details, get_order_details, get_product_details]
instructions: An order has only one return or exchange, so ask whether the customer has named all the items.
