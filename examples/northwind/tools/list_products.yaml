title: see what we sell
description: Lists the products in the catalogue.
use_when: The customer asks what is sold, or names a product whose number is not known.
not_when: The product's number is already known.
access: public
sql: |
  SELECT p.ProductID AS product_id, p.ProductName AS name, c.CategoryName AS category
  FROM Products p JOIN Categories c USING (CategoryID) ORDER BY name
max_rows: 200
choices:
  label: "{{ name }}"
  match: name
reply: >
  We list {{ rows | length }} products, in {{ rows | map(attribute='category') | unique | sort | join(', ') }}.
  Ask me about any of them by name.
examples:                    # model-written
  - What do you sell?
  - show me the catalogue
  - what kinds of products do you carry
  - list your product range
  - which categories of food do you have
