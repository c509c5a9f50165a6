# Model-written. docs/languages.md explains the keys.
action: cancel an order
"yes":
  - "yes"
  - "Yes please, go ahead"
  - "that's right"
  - "ok cancel it"
"no":
  - "no"
  - "never mind"
  - "no thanks"
near_misses:
  - "yes, but tomorrow"
  - "yes?"
  - "yeah right"
  - "is that ok"
  - "yes danke"
  - "ja please"
detected:
  - "Where is my order?"
  - "hello"
  - "refund the espresso machine"
  - "trak parcle pls"
  - "I was told it will also ship in an hour"
  - "wheres teh pakage"
  - "Man, the battery will die so fast"
  - "cancel ORD-1001"
  - "Invoice please"
  - "refurbished burr grinder"
kept:
  - "Die Zauberflöte"
  - "ja"
  - "Müller"
  - "Hauptstraße 5, Köln"
  - "La Vie En Rose"
  - "ORD-1001"
  - "Please refund Für Elise"
  - "Refund La Casa de los Espíritus please"
requests:
  - "Please cancel my order"
  - "It never came, so cancel it"
negated:
  - "Don't cancel my order"
  - "I no longer want to cancel"
  - "Can you uncancel it"
has:
  additive: ["also, where is it"]
lacks:
  asking: ["die"]
  pronoun: ["es"]
  filler: ["die den"]
