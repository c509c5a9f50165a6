description: Refunds with the tool keyed.
tools: [keyed]
