description: Lists the parts of one maker.
access: signed_in
parameters:
  maker: {description: The maker's name}
sql: SELECT part FROM parts WHERE lower(maker) = lower(:maker)
examples:
  - {text: "anything by Shimano?", arguments: {maker: Shimano}}
  - {text: do you stock parts from Campagnolo, arguments: {maker: Campagnolo}}
  - {text: show me the Hope Tech range, arguments: {maker: Hope Tech}}
  - {text: what have you got by sram, arguments: {maker: sram}}
  - {text: I'm looking for Sturmey Archer spares, arguments: {maker: Sturmey Archer}}
  - {text: search the catalogue, arguments: {}}
answers:
  - {text: "what about Magura?", arguments: {maker: Magura}}
  - {text: try Chris King, arguments: {maker: Chris King}}
