description: Swapping items of an order that has not been sent for other variants.
tools: [modify_pending_order_items, get_user_details, get_order_details, get_product_details, list_all_product_types]
instructions: Items can be changed only once, so ask whether the customer has named them all.
