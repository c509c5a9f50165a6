title: change an order's address
description: Changes the shipping address of a pending order.
use_when: The customer wants one order sent elsewhere.
not_when: They mean their default address (use modify_user_address).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", pattern: '#W\d+', ask: "What is the order's id? It looks like #W0000000."}
  address1: {description: Number and street, ask: "What are the number and street?"}
  address2: {description: Suite or apartment, required: false, find: '(?i)\b((?:suite|apt|unit) \w+)'}
  city: {description: City, ask: "Which city?"}
  state: {description: State, example: CA, ask: "Which state?"}
  country: {description: Country, example: USA, ask: "Which country?"}
  zip: {description: Zip code, pattern: '\d{5}', ask: "What is the zip code?"}
action:
  resource: user_id
  preview: SELECT status FROM orders WHERE order_id = :order_id AND user_id = :user_id
  refuse:
    - {if: status != "pending", say: "{{ order_id }} has the status {{ status }}, and only a pending order can be changed."}
  summary: Send {{ order_id }} to {{ [address1, address2, city, state, zip, country] | select | join(', ') }}
sql: |
  UPDATE orders SET address1 = :address1, address2 = COALESCE(:address2, ''), city = :city, state = :state, country = :country, zip = :zip
  WHERE order_id = :order_id AND status = 'pending'
reply: "{{ order_id }} will be sent to {{ [address1, address2, city, state, zip, country] | select | join(', ') }}."
empty: "There is no order {{ order_id }} on your account."
examples: ["Change the shipping address of #W1234567", Send my order somewhere else, My order has the wrong address, Ship this order to my new place]
