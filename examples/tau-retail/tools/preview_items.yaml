# No agent lists this. It is the preview of the three actions on items.
description: One row for each item named, with its line in the order, its replacement and the payment method.
access: own
parameters:
  order_id: The order's id
  item_ids: {many: true}
  new_item_ids: {many: true, required: false}
  payment_method_id: The payment method's id
# Within a product, one new item replaces all the old ones. Several are paired with them in the order of their ids.
sql: |
  WITH held AS (
    SELECT l.line, l.price, l.item_id, i.product_id, i.options,
      row_number() OVER (PARTITION BY i.product_id ORDER BY l.item_id, l.line) AS nth, COUNT(*) OVER (PARTITION BY i.product_id) AS n
    FROM order_lines l JOIN items i USING (item_id) WHERE l.order_id = :order_id AND l.id IN :item_ids
  ), wanted AS (
    SELECT *, row_number() OVER (PARTITION BY product_id ORDER BY item_id) AS nth, COUNT(*) OVER (PARTITION BY product_id) AS n
    FROM items WHERE item_id IN :new_item_ids
  )
  SELECT o.status, held.line, held.price, p.name, held.options,
    wanted.item_id AS new_item_id, wanted.options AS new_options, wanted.price AS new_price,
    wanted.n IN (1, held.n) AS paired, wanted.item_id = held.item_id AS same_item,
    COALESCE(wanted.price - held.price, 0) AS difference, m.source, m.balance,
    (SELECT payment_method_id FROM payments WHERE order_id = o.order_id GROUP BY 1 ORDER BY SUM(amount) DESC) AS paid_with
  FROM orders o CROSS JOIN held JOIN products p ON p.product_id = held.product_id
  LEFT JOIN wanted ON wanted.product_id = held.product_id AND (wanted.n = 1 OR wanted.nth = held.nth)
  LEFT JOIN payment_methods m ON m.user_id = o.user_id AND m.id = :payment_method_id
  WHERE o.order_id = :order_id AND o.user_id = :user_id ORDER BY held.line
