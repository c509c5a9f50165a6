description: Lists the available variants that could replace some of an order's items.
use_when: The id of a new item is needed, or the customer asks what an item could be swapped for.
not_when: The question is not about an order (use get_product_details).
access: own
max_rows: 100
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
  item_ids: {description: "The order's items, as get_order_details gives them", from: get_order_details, many: true, ask: "Which items?"}
sql: |
  SELECT DISTINCT p.name, other.item_id, other.options, other.price / 100.0 AS price
  FROM orders o JOIN order_lines l USING (order_id) JOIN items was USING (item_id) JOIN products p USING (product_id)
  JOIN items other ON other.product_id = was.product_id AND other.available AND other.item_id != was.item_id
  WHERE o.order_id = :order_id AND o.user_id = :user_id AND l.id IN :item_ids ORDER BY p.name, other.price
choices: {value: item_id, match: options, label: "{{ name }} ({{ options }}), {{ price | money }}"}
reply: |
  {% for row in rows %}
  - {{ row.name }} ({{ row.options }}), {{ row.price | money }}
  {% endfor %}
empty: I found nothing that could replace those items of {{ order_id }}.
examples: [What could I swap this item for?, Which other variants could I get in its place?, Show me the alternatives to what I ordered, What are my options for replacing the kettle in my order?, Which sizes could I exchange it for?]
