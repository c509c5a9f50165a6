description: Gives the customer's name, e-mail, default address, payment methods and orders.
use_when: The customer asks about their profile or gift card balance, or an order's or a payment method's id is needed.
not_when: They ask what one order holds (use get_order_details).
access: own
sql: |
  SELECT *,
    (SELECT group_concat(id || ' (' || label || iif(balance IS NULL, '', printf(', $%.2f', balance / 100.0)) || ')', ', ')
     FROM payment_methods WHERE user_id = :user_id) AS payment_methods,
    (SELECT group_concat(order_id || ' (' || status || ')', ', ') FROM orders WHERE user_id = :user_id) AS orders
  FROM users WHERE user_id = :user_id
reply: |
  {{ first_name }} {{ last_name }}, {{ email }}
  Address: {{ [address1, address2, city, state, zip, country] | select | join(', ') }}
  Payment methods: {{ payment_methods }}
  Orders: {{ orders or "none" }}
examples: [Show my profile, Which orders do I have?, List my orders, What is my gift card balance?, Which cards are on my account?, What address do you have for me?]
