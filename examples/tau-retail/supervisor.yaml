format: 1
name: Retail
languages: [en]

databases:
  main:
    file: tau-retail.db
    seed: database/seed.py   # reads db.json from the folder that TAU_RETAIL_DIR names
