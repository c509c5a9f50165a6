description: Gives the customer's name, e-mail and default address.
use_when: The customer asks about their profile, or their default address is needed.
not_when: They ask about their orders (use list_orders) or how they pay (use list_payment_methods).
access: own
sql: SELECT * FROM users WHERE user_id = :user_id
reply: |
  {{ first_name }} {{ last_name }}, {{ email }}
  Address: {{ [address1, address2, city, state, zip, country] | select | join(', ') }}
examples: [Show my profile, What address do you have for me?, Which e-mail is on my account?, What are my account details?, What name is my account under?]
