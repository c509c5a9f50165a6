# For the scenario `hanging`: two HTTP tools of one agent, on one host. The examples are model-written.
format: 1
languages: [en, ko]
