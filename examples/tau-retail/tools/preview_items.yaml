# No agent lists this. It is the preview of the three actions on items.
description: One row for each item named, with its line in the order, its replacement and the payment method.
access: own
parameters:
  order_id: The order's id
  item_ids: Ids, with commas between
  new_item_ids: {description: "Ids, with commas between", required: false}
  payment_method_id: The payment method's id
sql: |
  WITH asked AS (
    SELECT key AS place, value AS item_id, row_number() OVER (PARTITION BY value ORDER BY key) AS nth
    FROM json_each('["' || replace(replace(:item_ids, ' ', ''), ',', '","') || '"]')
  ), wanted AS (
    SELECT key AS place, value AS item_id FROM json_each('["' || replace(replace(:new_item_ids, ' ', ''), ',', '","') || '"]')
  ), held AS (
    SELECT *, row_number() OVER (PARTITION BY item_id ORDER BY line) AS nth FROM order_items WHERE order_id = :order_id
  )
  SELECT o.status, held.line, held.price, p.name, was.options,
    will.item_id AS new_item_id, will.options AS new_options, will.price AS new_price, will.available,
    will.product_id = was.product_id AS same_product, will.item_id = was.item_id AS same_item,
    COALESCE(will.price - held.price, 0) AS difference, (SELECT COUNT(*) FROM wanted) AS new_count, m.source, m.balance,
    (SELECT payment_method_id FROM payments WHERE order_id = o.order_id GROUP BY 1 ORDER BY SUM(amount) DESC) AS paid_with
  FROM orders o CROSS JOIN asked
  LEFT JOIN held ON held.item_id = asked.item_id AND held.nth = asked.nth
  LEFT JOIN items was ON was.item_id = held.item_id
  LEFT JOIN products p ON p.product_id = was.product_id
  LEFT JOIN wanted ON wanted.place = asked.place
  LEFT JOIN items will ON will.item_id = wanted.item_id
  LEFT JOIN payment_methods m ON m.user_id = o.user_id AND m.id = :payment_method_id
  WHERE o.order_id = :order_id AND o.user_id = :user_id ORDER BY asked.place
