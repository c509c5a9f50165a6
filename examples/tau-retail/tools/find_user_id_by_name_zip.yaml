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
examples: [Look me up by name and zip code, Find my account by my name, "I forgot my email, use my name and zip"]
