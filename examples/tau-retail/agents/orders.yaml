description: What an order holds and how it stands; cancelling a pending order, or changing its address or payment method.
tools: [get_order_details, cancel_pending_order, modify_pending_order_address, modify_pending_order_payment, get_user_details]
