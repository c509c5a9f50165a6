title: check a price or stock
description: Gives one product's price and stock.
use_when: The customer asks what a product costs, or whether it is in stock.
not_when: They ask about an order of their own.
access: public
parameters:
  product_id: {type: integer, description: The product's number, from: list_products}
sql: |
  SELECT ProductName AS name, UnitPrice AS price, QuantityPerUnit AS unit, UnitsInStock AS stock
  FROM Products WHERE ProductID = :product_id
reply: "{{ name }} costs {{ price | money }} for {{ unit }}. We have {{ stock or 'none' }} in stock."
examples:                    # model-written
  - How much is Ikura?
  - is Tofu in stock
  - what's the price of Pavlova
  - do you have any Konbu left
  - how many units of Geitost are available?
  - Do you have Gravad lax in stock?
  - what does a case of Steeleye Stout cost
  - price and availability for Maxilaku please
