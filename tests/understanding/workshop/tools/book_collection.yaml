description: Books the collection of a bicycle for repair.
access: own
parameters:
  contact: {description: Who hands it over, ask: "Who will hand it over?"}
  town: {description: Where it is, ask: "In which town?"}
  when: {type: datetime, ask: "When?"}
  bikes: {type: integer, default: 1, maximum: 9, ask: "How many bikes?"}
  wash: {type: boolean, default: false, ask: "With a wash?"}
action: {preview: "SELECT :user_id AS member"}
sql: INSERT INTO jobs VALUES (:user_id)
examples:
  - {text: please collect my bike for repair, arguments: {}}
  - {text: book a collection, arguments: {}}
  - {text: my bicycle needs picking up, arguments: {}}
  - {text: collect my bike in Nelson, arguments: {town: Nelson}}
  - {text: book a collection from Hana in Napier, arguments: {contact: Hana, town: Napier}}
  - {text: can you pick up 2 bikes in Taupo tomorrow at 9am, arguments: {bikes: "2", town: Taupo, when: tomorrow at 9am}}
  - {text: pick up a bike from Tom Reid with a wash, arguments: {contact: Tom Reid, wash: true}}
  - {text: "collection in New Plymouth please, ask for Mere", arguments: {town: New Plymouth, contact: Mere}}
  - {text: fetch three bikes from Sione on Friday at 2pm, arguments: {bikes: three, contact: Sione, when: Friday at 2pm}}
  - {text: "I need a bike collected in Timaru, no wash", arguments: {town: Timaru, wash: false}}
answers:
  - {text: ask for Priya, arguments: {contact: Priya}}
  - {text: Wiremu will be there, arguments: {contact: Wiremu}}
  - {text: it's in Gisborne, arguments: {town: Gisborne}}
  - {text: "Anna Lee, in Rotorua", arguments: {contact: Anna Lee, town: Rotorua}}
  - {text: "no, in Picton", arguments: {town: Picton}}
  - {text: actually ask for Joel instead, arguments: {contact: Joel}}
  - {text: make it 4 bikes, arguments: {bikes: "4"}}
  - {text: add a wash, arguments: {wash: true}}
  - {text: Monday at 11am, arguments: {when: Monday at 11am}}
