description: Lists a product's variants, each with its item id, options, price and availability.
use_when: The customer asks which options one product comes in.
not_when: The id is an item id (use get_item_details).
access: public
parameters:
  product_id: {description: "The product's id", from: list_all_product_types, ask: "Which product?"}
sql: |
  SELECT name, item_id, options, available, price / 100.0 AS price
  FROM products JOIN items USING (product_id) WHERE product_id = :product_id ORDER BY item_id
reply: |
  {{ name }}:
  {% for row in rows %}
  - {{ row.options }}, {{ row.price | money }}{{ "" if row.available else ", not available" }}
  {% endfor %}
empty: There is no product {{ product_id }}.
examples: [Which variants does the kettle come in?, What options are there for this product?, Which colors and sizes are available?, What kinds of backpack do you have?, How many versions of the desk lamp are there?]
