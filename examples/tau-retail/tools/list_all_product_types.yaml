description: Lists every type of product with its product id.
use_when: The customer asks what the store sells, or a product's id is needed.
not_when: The product id is known (use get_product_details).
access: public
max_rows: 100
sql: SELECT name, product_id FROM products ORDER BY name
choices: {match: name, label: "{{ name }}"}
reply: "{% for row in rows %}{{ row.name }}{{ '.' if loop.last else ', ' }}{% endfor %}"
examples: [What do you sell?, List your products, Which kinds of product are in the store?, Show me the catalog, Show everything that you sell, What does the store carry?, List the whole range, What can I buy here?]
