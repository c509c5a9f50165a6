description: Lists the customer's orders, each with its status and products.
use_when: The customer asks which orders they have, or an order's id is needed.
not_when: They ask about one order that is known (use get_order_details).
access: own
sql: |
  SELECT o.order_id, o.status, group_concat(p.name, ', ') AS products
  FROM orders o JOIN order_items l USING (order_id) JOIN items i USING (item_id) JOIN products p USING (product_id)
  WHERE o.user_id = :user_id GROUP BY o.order_id ORDER BY o.order_id
choices: {match: [products], label: "{{ order_id }}: {{ products }} ({{ status }})"}
reply: |
  {% for row in rows %}
  - {{ row.order_id }}: {{ row.products }} ({{ row.status }})
  {% endfor %}
empty: You have no orders.
examples: [Which orders do I have?, List my orders, What have I bought from you?, Show my order history, I forgot my order number]
