# Fields from contracts; docs/extraction.md explains it. The contracts are invented, and written by a model.
format: 1
name: Contract desk
languages: [en]
