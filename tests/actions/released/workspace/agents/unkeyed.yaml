description: Refunds with the tool unkeyed.
tools: [unkeyed]
