description: Gives the customer's user id if this is their e-mail address. It never finds anyone else.
use_when: The customer identifies themselves by e-mail address.
not_when: They give a name and zip code (use find_user_id_by_name_zip).
access: own
parameters:
  email: {description: An e-mail address, type: email}
sql: SELECT user_id FROM users WHERE user_id = :user_id AND lower(email) = lower(:email)
reply: Your user id is {{ user_id }}.
empty: That is not the e-mail address on your account.
examples: [My email is pat@example.com, Look me up by email, Find my account with this e-mail address, "You can find me under lee@example.org", Is sam@example.net the address on my account?]
