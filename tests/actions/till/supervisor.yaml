# For the tests of actions and the fault run. Nothing in its schema or its SQL stops a second payment.
format: 1
languages: [en]
databases:
  main: {file: till.db, seed: schema.sql}
values:
  staff_above: 100
