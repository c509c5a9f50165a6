description: Supply and service contracts.
access: [legal]
fields:
  parties: {many: true, description: The companies that sign}
  price: {type: decimal, description: The total price}
  start: {type: date, description: The first day of the term}
  end: {type: date, description: The day on which the term ends}
  notice: {type: integer, unit: months, description: The period of notice}
