description: Gives an order's status, address, items, tracking numbers and payments.
use_when: The customer asks about one order, or its item ids are needed.
not_when: The order's id is not known (use list_orders).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
sql: |
  SELECT o.*, p.name, p.product_id, l.id AS item_id, i.options, l.price / 100.0 AS price,
    (SELECT group_concat(printf('%s $%.2f, %s', iif(amount < 0, 'refund', 'payment'), abs(amount) / 100.0, m.label), '; ')
     FROM payments JOIN payment_methods m ON m.user_id = o.user_id AND m.id = payment_method_id WHERE order_id = o.order_id) AS payments
  FROM orders o JOIN order_lines l USING (order_id) JOIN items i USING (item_id) JOIN products p USING (product_id)
  WHERE o.order_id = :order_id AND o.user_id = :user_id ORDER BY l.line
choices: {value: item_id, match: name, label: "{{ name }} ({{ options }})"}
reply: |
  {{ order_id }}: {{ status }}{{ ", tracking " ~ tracking if tracking else "" }}.
  {% for row in rows %}
  - {{ row.name }} ({{ row.options }}), {{ row.price | money }}
  {% endfor %}
  Address: {{ [address1, address2, city, state, zip, country] | select | join(', ') }}
  Payments: {{ payments }}
empty: "There is no order {{ order_id }} on your account."
examples: ["Where is my order #W1234567?", "What is in #W7654321?", What is the status of my order?, What is the tracking number?, How much did I pay for that order?, "Show me order #W2222222"]
