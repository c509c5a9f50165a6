format: 1
languages: [en]
timezone: Pacific/Auckland
databases: {main: {file: workshop.db, seed: seed.sql}}
