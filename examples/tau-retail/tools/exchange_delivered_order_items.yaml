title: exchange delivered items
description: Requests an exchange of a delivered order's items for other variants of the same products. An order has only one.
use_when: The customer has received items and wants other variants of them.
not_when: The order is pending (use modify_pending_order_items).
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
    - {if: status != "delivered", say: "{{ order_id }} has the status {{ status }}, and only a delivered order can be exchanged."}
    - {if: rows | rejectattr("paired") | list, say: Name one new item for each item that it replaces.}
    - {if: rows | selectattr("same_item") | list, say: The new item must differ from the one that it replaces.}
    - {if: not source, say: That payment method is not on your account.}
    - {if: source == "gift_card" and balance < total, say: "The gift card has {{ balance | major | money }}, and the difference is {{ total | major | money }}."}
  summary: >
    In {{ order_id }}, exchange
    {% for row in rows %}{{ row.name }} ({{ row.options }}) for ({{ row.new_options }}){{ ";" if loop.last else "; " }}{% endfor %}
    {{ "charge" if total > 0 else "refund" }} {{ total | abs | major | money }} to {{ labels.payment_method_id }}.
    These must be all the items: an order has only one exchange
sql:
  - UPDATE orders SET status = 'exchange requested' WHERE order_id = :order_id AND status = 'delivered'
  - run: |
      INSERT INTO send_backs
      SELECT :order_id, json_extract(value, '$.line'), json_extract(value, '$.new_item_id'),
        json_extract(value, '$.difference'), :payment_method_id
      FROM json_each(:lines)
    rows: any
reply: The exchange for {{ order_id }} is requested.
empty: "There is no order {{ order_id }} with those items on your account, or a new item is no available variant of them."
examples: ["Exchange an item from #W1234567", I received it and want to exchange it for a bigger one, Swap what arrived for another color, Can I exchange these items?, "I got the wrong size of jacket in #W7654321 and would like another"]
