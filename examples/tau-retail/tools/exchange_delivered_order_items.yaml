title: exchange delivered items
description: Requests an exchange of a delivered order's items for other variants of the same products. An order has only one.
use_when: The customer has received items and wants other variants of them.
not_when: The order is pending (use modify_pending_order_items).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", pattern: '#W\d+', ask: "What is the order's id? It looks like #W0000000."}
  new_item_ids:
    description: For each of item_ids, in the same order, the id of the variant that replaces it
    pattern: \d{10}(?:, ?\d{10})*
    find: (?:for|to|with) (\d{10}(?:, ?\d{10})*)
    ask: What are the ids of the new items, in the same order?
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
    total: rows | sum(attribute="difference")
    lines: rows | tojson
  refuse:
    - {if: status != "delivered", say: "{{ order_id }} has the status {{ status }}, and only a delivered order can be exchanged."}
    - {if: rows | length != new_count, say: Name one new item for each item that it replaces.}
    - {if: 'rows | selectattr("line", "none") | list', say: "{{ order_id }} does not hold all of those items."}
    - {if: rows | rejectattr("same_product") | list, say: An item can only be replaced by a variant of the same product.}
    - {if: rows | selectattr("same_item") | list, say: The new item must differ from the one that it replaces.}
    - {if: rows | rejectattr("available") | list, say: One of the new items is not available.}
    - {if: not source, say: That payment method is not on your account.}
    - {if: source == "gift_card" and balance < total, say: "The gift card has {{ balance | major | money }}, and the difference is {{ total | major | money }}."}
  summary: >
    In {{ order_id }}, exchange
    {% for row in rows %}{{ row.name }} ({{ row.options }}) for ({{ row.new_options }}){{ ";" if loop.last else "; " }}{% endfor %}
    {{ "charge" if total > 0 else "refund" }} {{ total | abs | major | money }} to {{ payment_method_id }}.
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
empty: "There is no order {{ order_id }} on your account."
examples: ["Exchange an item from #W1234567", I received it and want to exchange it for a bigger one, Swap what arrived for another color, Can I exchange these items?]
