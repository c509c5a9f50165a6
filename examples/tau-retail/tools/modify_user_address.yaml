title: change your default address
description: Changes the customer's default address.
use_when: The customer has moved, or the address in their profile is wrong.
not_when: They mean where one order is sent (use modify_pending_order_address).
access: own
parameters:
  address1: {description: Number and street, ask: "What are the number and street?"}
  address2: {description: Suite or apartment, required: false}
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
examples:
  - {text: "Change my default address", arguments: {}}
  - {text: "I have moved, update my profile address", arguments: {}}
  - {text: "Update the address on my account", arguments: {}}
  - {text: "Set a new home address", arguments: {}}
  - text: "Make 82 Cobbler Lane, Albany, NY 12207, USA my default address"
    arguments: {address1: "82 Cobbler Lane", city: "Albany", state: "NY", zip: "12207", country: "USA"}
  - text: "I moved to 6015 Prairie Boulevard, Apt 12, Sioux Falls, SD 57104, please update my account"
    arguments: {address1: "6015 Prairie Boulevard", address2: "Apt 12", city: "Sioux Falls", state: "SD", zip: "57104"}
  - text: "My profile address should be 3 Canal Place Suite 88 Dover DE 19901"
    arguments: {address1: "3 Canal Place", address2: "Suite 88", city: "Dover", state: "DE", zip: "19901"}
  - text: "Update my home address to 947 Tamarack Road in Duluth, MN"
    arguments: {address1: "947 Tamarack Road", city: "Duluth", state: "MN"}
  - text: "New default address: 210 Beacon Terrace, Unit 5A, Little Rock, AR, USA, 72201"
    arguments: {address1: "210 Beacon Terrace", address2: "Unit 5A", city: "Little Rock", state: "AR", country: "USA", zip: "72201"}
answers:
  - text: "74 Mill Pond Drive, Suite 301, Provo, UT, 84601"
    arguments: {address1: "74 Mill Pond Drive", address2: "Suite 301", city: "Provo", state: "UT", zip: "84601"}
  - text: "Sure, 1502 Alder Street, Spokane, WA 99201, United States"
    arguments: {address1: "1502 Alder Street", city: "Spokane", state: "WA", zip: "99201", country: "United States"}
  - text: "The street is 66 Ferry Road"
    arguments: {address1: "66 Ferry Road"}
  - text: "408 Summit Avenue Apt 2"
    arguments: {address1: "408 Summit Avenue", address2: "Apt 2"}
  - text: "Ann Arbor"
    arguments: {city: "Ann Arbor"}
  - text: "in Macon"
    arguments: {city: "Macon"}
  - text: "state is GA"
    arguments: {state: "GA"}
  - text: "United States"
    arguments: {country: "United States"}
  - text: "31201"
    arguments: {zip: "31201"}
  - {text: "It is the same as on my last order", arguments: {}}
  - {text: "Why do you need that?", arguments: {}}
