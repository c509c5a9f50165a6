title: cancel an order
description: Cancels a whole pending order, and refunds it to the method that paid.
use_when: The customer clearly asks to cancel a whole order.
not_when: The order has been delivered (use return_delivered_order_items), only some of its items are meant, or the reason is not one of the two allowed.
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
  reason:
    description: Why the customer cancels
    enum:
      no longer needed: [no longer needed, no longer need, don't need, do not need]
      ordered by mistake: [ordered by mistake, mistake, accident]
action:
  resource: user_id   # not the order: several orders can share a gift card
  preview: |
    SELECT status, payment_method_id, m.label AS method, SUM(amount) AS paid
    FROM orders o JOIN payments USING (order_id) JOIN payment_methods m ON m.user_id = o.user_id AND m.id = payment_method_id
    WHERE order_id = :order_id AND o.user_id = :user_id
    GROUP BY payment_method_id ORDER BY paid DESC
  refuse:
    - {if: status != "pending", say: "{{ order_id }} has the status {{ status }}, and only a pending order can be cancelled."}
  summary: Cancel all of {{ order_id }} ({{ reason }}), and refund {{ paid | major | money }} to {{ method }}
sql:
  - UPDATE orders SET status = 'cancelled', cancel_reason = :reason WHERE order_id = :order_id AND status = 'pending'
  - INSERT INTO payments VALUES (:order_id, -:paid, :payment_method_id)
  # Only a gift card has a balance. The others' is NULL, and stays so.
  - UPDATE payment_methods SET balance = balance + :paid WHERE user_id = :user_id AND id = :payment_method_id
reply: >
  {{ order_id }} is cancelled. {{ paid | major | money }} goes back to {{ method }}
  {{ "now" if "gift_card" in payment_method_id else "in 5 to 7 business days" }}.
empty: "There is no order {{ order_id }} on your account."
examples: ["Cancel #W1234567", "Cancel order #W7654321, I no longer need it", "I ordered #W2222222 by mistake, please cancel", I want to cancel my order, Call off my pending order]
