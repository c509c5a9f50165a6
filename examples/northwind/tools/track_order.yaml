title: track an order
description: Says whether an order has shipped, when, and with which shipper.
use_when: The customer asks where an order is or when it comes.
not_when: They want another shipper (use change_shipper).
access: own
parameters:
  order_id: {type: integer, description: The order's number, example: 10248, from: list_orders}
sql: |
  SELECT o.ShippedDate AS shipped, o.RequiredDate AS due, o.ShipCity AS city, s.CompanyName AS shipper
  FROM Orders o JOIN Shippers s ON s.ShipperID = o.ShipVia
  WHERE o.OrderID = :order_id AND o.CustomerID = :user_id
reply: >
  {% if shipped %}Order {{ order_id }} left for {{ city }} on {{ shipped | date }}, with {{ shipper }}.
  {% else %}Order {{ order_id }} has not shipped yet. It goes with {{ shipper }}, and is due by {{ due | date }}.
  {% endif %}
empty: I couldn't find order {{ order_id }} on your account.
examples:                    # model-written
  - Where is order 10248?
  - has my order shipped yet
  - when will 10510 arrive
  - status of our latest order please
  - Who is delivering order 10777?
  - we're still waiting for the delivery, any news?
  - track my shipment
  - where is our last order
  - who ships 10300
  - which shipper has our order
