title: change an order's shipper
description: Moves an order that has not shipped to another shipper.
use_when: The customer asks for an order to go with another shipper.
not_when: They only ask who ships it (use track_order).
access: own
parameters:
  order_id: {type: integer, description: The order's number, example: 10248, from: list_orders}
  shipper:
    description: The new shipper
    enum:
      Speedy Express: [Speedy Express, speedy]
      United Package: [United Package, united]
      Federal Shipping: [Federal Shipping, federal]
action:
  resource: order_id
  preview: |
    SELECT o.ShippedDate AS shipped, s.CompanyName AS old_shipper
    FROM Orders o JOIN Shippers s ON s.ShipperID = o.ShipVia
    WHERE o.OrderID = :order_id AND o.CustomerID = :user_id
  refuse:
    - if: shipped
      say: Order {{ order_id }} already left on {{ shipped | date }}.
    - if: shipper == old_shipper
      say: Order {{ order_id }} already goes with {{ shipper }}.
  summary: Send order {{ order_id }} with {{ shipper }} instead of {{ old_shipper }}
sql: |
  UPDATE Orders SET ShipVia = (SELECT ShipperID FROM Shippers WHERE CompanyName = :shipper)
  WHERE OrderID = :order_id AND ShippedDate IS NULL
reply: Order {{ order_id }} will go with {{ shipper }}.
empty: I couldn't find order {{ order_id }} on your account.
examples:                    # model-written
  - Change the shipper on order 10248
  - send it with United Package instead
  - can you switch my order to Federal Shipping
  - I want a different carrier for 10510
  - please ship our latest order by Speedy Express
  - use another shipping company for this order
  - move 10777 over to speedy
