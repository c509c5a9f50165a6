format: 1
name: Northwind Traders
languages: [en]
guests: true

databases:
  main:
    file: northwind.db       # a copy in the data folder, made at the first start
    seed: database/copy.py

demo:
  user: ERNSH
  messages:
    - Where is order 11008?
    - Send order 11008 with Speedy Express instead
    - Do you have Chai in stock?
