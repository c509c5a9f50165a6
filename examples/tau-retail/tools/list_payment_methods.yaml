description: Lists the customer's payment methods, with the balance of each gift card.
use_when: The customer asks how they can pay or what is left on a gift card, or a payment method's id is needed.
not_when: They want an order paid in another way (use modify_pending_order_payment).
access: own
sql: SELECT id, label, source, balance AS balance_cents FROM payment_methods WHERE user_id = :user_id ORDER BY id
choices: {match: label, label: "{{ label }}"}
reply: |
  {% for row in rows %}
  - {{ row.label }}{{ "" if row.balance_cents is none else ", with " ~ row.balance_cents | major | money }}
  {% endfor %}
examples: [What is my gift card balance?, Which cards are on my account?, Show my payment methods, How much is left on my gift card?, Is PayPal set up on my account?]
