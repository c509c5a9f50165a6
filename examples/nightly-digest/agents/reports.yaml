description: Gives the digest of a day's inquiries.
tools: [get_digest]
