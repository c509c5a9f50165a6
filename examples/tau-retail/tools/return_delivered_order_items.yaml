title: return delivered items
description: Requests a return of a delivered order's items, refunded to the method that paid or to a gift card. An order has only one.
use_when: The customer has received items and wants their money back.
not_when: The order is pending (use cancel_pending_order).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
  item_ids: {description: "The order's items, as get_order_details gives them", from: get_order_details, many: true, ask: "Which items?"}
  payment_method_id: {description: "The payment method's id", example: gift_card_0000000, from: list_payment_methods, ask: "Which payment method?"}
action:
  resource: user_id
  preview: preview_items
  let:
    lines: rows | tojson
  refuse:
    - {if: status != "delivered", say: "{{ order_id }} has the status {{ status }}, and only a delivered order can be returned."}
    - {if: not source, say: That payment method is not on your account.}
    - {if: source != "gift_card" and payment_method_id != paid_with, say: "A refund goes to the method that paid, or to a gift card."}
  summary: >
    Return {{ rows | join(", ", attribute="name") }} from {{ order_id }},
    for a refund of {{ rows | sum(attribute="price") | major | money }} to {{ labels.payment_method_id }}
sql:
  - UPDATE orders SET status = 'return requested' WHERE order_id = :order_id AND status = 'delivered'
  - run: |
      INSERT INTO send_backs
      SELECT :order_id, json_extract(value, '$.line'), NULL, -json_extract(value, '$.price'), :payment_method_id
      FROM json_each(:lines)
    rows: any
reply: The return for {{ order_id }} is requested.
empty: "There is no order {{ order_id }} with those items on your account."
examples: ["Return the kettle from #W1234567", I want to send back what I received, I would like to return these items for a refund, Start a return, "Send back the desk lamp and the backpack from #W7654321"]
