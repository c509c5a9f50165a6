description: The catalogue of spare parts.
tools: [search_parts]
