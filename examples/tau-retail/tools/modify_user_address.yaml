title: change your default address
description: Changes the customer's default address.
use_when: The customer has moved, or the address in their profile is wrong.
not_when: They mean where one order is sent (use modify_pending_order_address).
access: own
parameters:
  address1: {description: Number and street, ask: "What are the number and street?"}
  address2: {description: Suite or apartment, required: false, find: '(?i)\b((?:suite|apt|unit) \w+)'}
  city: {description: City, ask: "Which city?"}
  state: {description: State, example: CA, ask: "Which state?"}
  country: {description: Country, example: USA, ask: "Which country?"}
  zip: {description: Zip code, pattern: '\d{5}', ask: "What is the zip code?"}
action:
  resource: user_id
  preview: SELECT user_id FROM users WHERE user_id = :user_id
  summary: Change your default address to {{ [address1, address2, city, state, zip, country] | select | join(', ') }}
sql: |
  UPDATE users SET address1 = :address1, address2 = COALESCE(:address2, ''), city = :city, state = :state, country = :country, zip = :zip
  WHERE user_id = :user_id
reply: Your default address is now {{ [address1, address2, city, state, zip, country] | select | join(', ') }}.
examples: [Change my default address, "I have moved, update my profile address", Update the address on my account, Set a new home address]
