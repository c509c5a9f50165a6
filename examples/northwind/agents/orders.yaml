description: The customer's own orders, their shipping, and the choice of shipper.
tools: [list_orders, track_order, change_shipper]
examples:                    # model-written; no tool serves these, so they go to a model or a person
  - I need to cancel an order
  - please add ten more cases to our order
  - the invoice has the wrong amount
  - we want to return part of the last delivery
  - change the delivery address on my order
  - I'd like to place a new order
