description: Gives the customer's user id if these are their name and zip code. It never finds anyone else.
use_when: The customer identifies themselves by name and zip code.
not_when: They give an e-mail address (use find_user_id_by_email).
access: own
parameters:
  first_name: First name
  last_name: Last name
  zip: {description: Zip code, pattern: '\d{5}'}
sql: |
  SELECT user_id FROM users
  WHERE user_id = :user_id AND lower(first_name) = lower(:first_name) AND lower(last_name) = lower(:last_name) AND zip = :zip
reply: Your user id is {{ user_id }}.
empty: Those are not the name and zip code on your account.
examples:
  - Look me up by name and zip code
  - I forgot my email, use my name and zip
  - {text: "I am Dana Whitlock, zip code 04530", arguments: {first_name: Dana, last_name: Whitlock, zip: "04530"}}
  - {text: My name is Ruben Okafor and my zip is 83702, arguments: {first_name: Ruben, last_name: Okafor, zip: "83702"}}
  - {text: "Find my account: Tess Marlow, 57104", arguments: {first_name: Tess, last_name: Marlow, zip: "57104"}}
