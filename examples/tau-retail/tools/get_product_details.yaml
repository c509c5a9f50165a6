description: Lists a product's variants, each with its item id, options, price and availability.
use_when: The customer asks which options one product comes in, or a replacement's item id is needed.
not_when: The id is an item id (use get_item_details).
access: public
parameters:
  product_id: {description: "The product's id", pattern: '\d{10}'}
sql: |
  SELECT name, item_id, options, available, price / 100.0 AS price
  FROM products JOIN items USING (product_id) WHERE product_id = :product_id ORDER BY item_id
reply: |
  {{ name }}:
  {% for row in rows %}
  - {{ row.item_id }} ({{ row.options }}), {{ row.price | money }}{{ "" if row.available else ", not available" }}
  {% endfor %}
empty: There is no product {{ product_id }}.
examples: [Which variants does product 1234567890 come in?, What options are there for this product?, Which colors and sizes are available?]
