title: change items in a pending order
description: Replaces items of a pending order by other variants of the same products. After it the order cannot be changed or cancelled.
use_when: The customer wants other variants in an order that has not been sent.
not_when: The order has been delivered (use exchange_delivered_order_items).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
  item_ids: {description: "The order's items, as get_order_details gives them", from: get_order_details, many: true, ask: "Which items?"}
  new_item_ids:
    description: The variants that replace them. Each replaces an item of its own product, and one may replace several
    from: list_replacements
    many: true
    ask: Which would you like instead?
  payment_method_id: {description: "The payment method's id", example: gift_card_0000000, from: list_payment_methods, ask: "Which payment method?"}
action:
  resource: user_id
  preview: preview_items
  let:
    total: rows | sum(attribute="difference")
    lines: rows | tojson
  refuse:
    - {if: status != "pending", say: "{{ order_id }} has the status {{ status }}, and only a pending order can be changed."}
    - {if: rows | rejectattr("paired") | list, say: Name one new item for each item that it replaces.}
    - {if: rows | selectattr("same_item") | list, say: The new item must differ from the one that it replaces.}
    - {if: not source, say: That payment method is not on your account.}
    - {if: source == "gift_card" and balance < total, say: "The gift card has {{ balance | major | money }}, and the difference is {{ total | major | money }}."}
  summary: >
    In {{ order_id }}, swap
    {% for row in rows %}{{ row.name }} ({{ row.options }}) for ({{ row.new_options }}){{ ";" if loop.last else "; " }}{% endfor %}
    {{ "charge" if total > 0 else "refund" }} {{ total | abs | major | money }} to {{ labels.payment_method_id }}.
    These must be all the changes: the order cannot be changed or cancelled afterwards
sql:
  - UPDATE orders SET status = 'pending (item modified)' WHERE order_id = :order_id AND status = 'pending'
  - run: |
      UPDATE order_items SET item_id = json_extract(value, '$.new_item_id'), price = json_extract(value, '$.new_price')
      FROM json_each(:lines) WHERE order_id = :order_id AND line = json_extract(value, '$.line')
    rows: any
  - INSERT INTO payments VALUES (:order_id, :total, :payment_method_id)
  - UPDATE payment_methods SET balance = balance - :total WHERE user_id = :user_id AND id = :payment_method_id
reply: The items of {{ order_id }} are changed.
empty: "There is no order {{ order_id }} with those items on your account, or a new item is no available variant of them."
examples: ["Change an item in my pending order #W1234567", I want another color before it ships, Modify the items of my order, "I picked the wrong size, and it has not been sent yet", "Swap the kettle in #W7654321 for a bigger one before you send it"]
