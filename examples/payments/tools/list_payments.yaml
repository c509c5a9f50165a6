title: see your payments
description: Lists the customer's payments, newest first.
use_when: The customer asks what they have paid, or means a payment without giving its number.
not_when: The payment's number is already known.
access: own
sql: SELECT id, product, paid_minor FROM payments WHERE user_id = :user_id ORDER BY id DESC
reply: |
  {% for payment in rows %}
  {{ loop.index }}. {{ payment.id }}: {{ payment.product }}, {{ payment.paid_minor | major | money }}
  {% endfor %}
examples:                    # model-written
  - Show my payments
  - what have I paid you so far
  - list my charges
  - billing history please
  - what was I charged for
