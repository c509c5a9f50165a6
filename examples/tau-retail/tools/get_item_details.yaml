description: Gives one variant's options, price and availability.
use_when: The customer asks about one item by its id.
not_when: The id is a product id (use get_product_details).
access: public
parameters:
  item_id: {description: "The item's id", pattern: '\d{10}'}
sql: |
  SELECT name, product_id, item_id, options, available, price / 100.0 AS price
  FROM products JOIN items USING (product_id) WHERE item_id = :item_id
reply: '{{ name }} ({{ options }}), {{ price | money }}{{ "" if available else ", not available" }}.'
empty: There is no item {{ item_id }}.
examples: [How much is item 1234567890?, Is item 9876543210 in stock?, Tell me about item 5555555555, What color is item 2468013579?, Is 1357924680 still available?]
