title: see your orders
description: Lists the customer's orders, newest first.
use_when: The customer asks which orders they have, or means one without giving its number.
not_when: The order's number is already known.
access: own
sql: |
  SELECT OrderID AS order_id, OrderDate AS placed, ShippedDate AS shipped
  FROM Orders WHERE CustomerID = :user_id ORDER BY OrderID DESC
choices:
  label: "{{ order_id }}, placed on {{ placed | date }}"
  match: order_id
reply: |
  Your orders, newest first:
  {% for order in rows[:8] %}
  {{ loop.index }}. {{ order.order_id }}, placed on {{ order.placed | date }} ({{ 'shipped' if order.shipped else 'not shipped' }})
  {% endfor %}
  {% if rows[8:] %}For an older one, give me its number.{% endif %}
empty: You have no orders yet.
examples:                    # model-written
  - Show my orders
  - what have we ordered recently
  - list our orders please
  - order history
  - Which orders do I have with you?
  - can I see all our past purchases
