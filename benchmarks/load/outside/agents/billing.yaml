description: Refunds and reward points.
tools: [refund_order, get_points]
