title: return delivered items
description: Requests a return of a delivered order's items, refunded to the method that paid or to a gift card. An order has only one.
use_when: The customer has received items and wants their money back.
not_when: The order is pending (use cancel_pending_order).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", pattern: '#W\d+', ask: "What is the order's id? It looks like #W0000000."}
  item_ids:
    description: The ids of items in the order, with commas between. Repeat an id for each one of that item
    pattern: \d{10}(?:, ?\d{10})*
    ask: What are the ids of the items, with commas between?
  payment_method_id:
    description: One of the ids that get_user_details gives
    example: gift_card_0000000
    pattern: (?:gift_card|credit_card|paypal)_\d+
    ask: What is the id of the payment method to use?
action:
  resource: user_id
  preview: preview_items
  let:
    lines: rows | tojson
  refuse:
    - {if: status != "delivered", say: "{{ order_id }} has the status {{ status }}, and only a delivered order can be returned."}
    - {if: 'rows | selectattr("line", "none") | list', say: "{{ order_id }} does not hold all of those items."}
    - {if: not source, say: That payment method is not on your account.}
    - {if: source != "gift_card" and payment_method_id != paid_with, say: "A refund goes to the method that paid, or to a gift card."}
  summary: >
    Return {{ rows | join(", ", attribute="name") }} from {{ order_id }},
    for a refund of {{ rows | sum(attribute="price") | major | money }} to {{ payment_method_id }}
sql:
  - UPDATE orders SET status = 'return requested' WHERE order_id = :order_id AND status = 'delivered'
  - run: |
      INSERT INTO send_backs
      SELECT :order_id, json_extract(value, '$.line'), NULL, -json_extract(value, '$.price'), :payment_method_id
      FROM json_each(:lines)
    rows: any
reply: The return for {{ order_id }} is requested.
empty: "There is no order {{ order_id }} on your account."
examples: ["Return item 1234567890 from #W1234567", I want to send back what I received, I would like to return these items for a refund, Start a return]
