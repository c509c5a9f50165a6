title: change an order's address
description: Changes the shipping address of a pending order.
use_when: The customer wants one order sent elsewhere.
not_when: They mean their default address (use modify_user_address).
access: own
parameters:
  order_id: {description: "The order's id", example: "#W0000000", from: list_orders, ask: "Which order?"}
  address1: {description: Number and street, ask: "What are the number and street?"}
  address2: {description: Suite or apartment, required: false}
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
examples:
  - text: "Change the shipping address of #W1234567"
    arguments: {order_id: "#W1234567"}
  - {text: "Send my order somewhere else", arguments: {}}
  - {text: "My order has the wrong address", arguments: {}}
  - {text: "Ship this order to my new place", arguments: {}}
  - text: "Send #W7654321 to 18 Quarry Bend, Boise, ID 83702, USA"
    arguments: {order_id: "#W7654321", address1: "18 Quarry Bend", city: "Boise", state: "ID", zip: "83702", country: "USA"}
  - text: "Please ship my order to 4420 Juniper Way, Apt 7B, Santa Fe, NM 87505"
    arguments: {address1: "4420 Juniper Way", address2: "Apt 7B", city: "Santa Fe", state: "NM", zip: "87505"}
  - text: "Can #W2222222 go to 9 Harbor Court Suite 210 Mobile AL 36602 instead?"
    arguments: {order_id: "#W2222222", address1: "9 Harbor Court", address2: "Suite 210", city: "Mobile", state: "AL", zip: "36602"}
  - text: "Deliver that order to my office at 760 Foundry Road in Akron, OH"
    arguments: {address1: "760 Foundry Road", city: "Akron", state: "OH"}
  - text: "The order should go to 55 Orchard Loop, Unit 3, Salem, OR, USA, 97301, thanks"
    arguments: {address1: "55 Orchard Loop", address2: "Unit 3", city: "Salem", state: "OR", country: "USA", zip: "97301"}
answers:
  - text: "301 Lantern Avenue, Des Moines, IA 50309, USA"
    arguments: {address1: "301 Lantern Avenue", city: "Des Moines", state: "IA", zip: "50309", country: "USA"}
  - text: "It's 27 Heron Street, Suite 540"
    arguments: {address1: "27 Heron Street", address2: "Suite 540"}
  - text: "1180 Mesa Drive"
    arguments: {address1: "1180 Mesa Drive"}
  - text: "Baton Rouge"
    arguments: {city: "Baton Rouge"}
  - text: "The city is Tulsa"
    arguments: {city: "Tulsa"}
  - text: "Reno, NV"
    arguments: {city: "Reno", state: "NV"}
  - text: "VT"
    arguments: {state: "VT"}
  - text: "USA"
    arguments: {country: "USA"}
  - text: "zip 05401"
    arguments: {zip: "05401"}
  - {text: "Hold on, let me look it up", arguments: {}}
  - {text: "I would rather not say it here", arguments: {}}
