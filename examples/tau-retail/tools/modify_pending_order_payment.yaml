title: pay for an order another way
description: Moves the payment for a pending order to another of the customer's payment methods.
use_when: The customer wants to pay for an order in another way.
not_when: They want to split the payment, which is not possible.
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
  payment_method_id: {description: "The payment method's id", example: gift_card_0000000, from: list_payment_methods, ask: "Which payment method?"}
action:
  resource: user_id
  preview: |
    SELECT status, p.payment_method_id AS old_method, was.label AS old_label, SUM(amount) AS paid, m.label, m.source, m.balance
    FROM orders o JOIN payments p USING (order_id) JOIN payment_methods was ON was.user_id = o.user_id AND was.id = p.payment_method_id
    LEFT JOIN payment_methods m ON m.user_id = o.user_id AND m.id = :payment_method_id
    WHERE order_id = :order_id AND o.user_id = :user_id GROUP BY old_method ORDER BY paid DESC
  refuse:
    - {if: status != "pending", say: "{{ order_id }} has the status {{ status }}, and only a pending order can be changed."}
    - {if: not source, say: That payment method is not on your account.}
    - {if: old_method == payment_method_id, say: "{{ order_id }} is already paid that way."}
    - {if: source == "gift_card" and balance < paid, say: "The gift card has {{ balance | major | money }}, and the order costs {{ paid | major | money }}."}
  summary: Charge {{ paid | major | money }} for {{ order_id }} to {{ labels.payment_method_id }}, and refund {{ old_label }}
sql:
  - {run: "INSERT INTO payments VALUES (:order_id, :paid, :payment_method_id), (:order_id, -:paid, :old_method)", rows: 2}
  - UPDATE payment_methods SET balance = balance - :paid WHERE user_id = :user_id AND id = :payment_method_id
  - UPDATE payment_methods SET balance = balance + :paid WHERE user_id = :user_id AND id = :old_method
reply: >
  {{ order_id }} is now paid with {{ label }}. The refund reaches {{ old_label }}
  {{ "now" if "gift_card" in old_method else "in 5 to 7 business days" }}.
empty: "There is no order {{ order_id }} on your account."
examples: ["Pay for #W1234567 with my gift card instead", Change the payment method of my order, Put this order on another card, Switch my order to PayPal, Charge my Visa for that order instead]
