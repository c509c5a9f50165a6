description: Payment methods and gift card balances; paying for a pending order in another way.
tools: [list_payment_methods, modify_pending_order_payment, list_orders]
