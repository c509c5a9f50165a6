description: The customer's orders, what one holds and how it stands; cancelling a pending order, or changing its address.
tools: [list_orders, get_order_details, cancel_pending_order, modify_pending_order_address]
