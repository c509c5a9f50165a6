format: 1
name: Payments desk
languages: [en]

databases:
  main:
    seed: database/seed.sql

demo:
  user: u1
  messages:
    - Show my payments
    - Refund $10 of PAY-1001
    - Refund PAY-1004
