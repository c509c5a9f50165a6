description: Bicycle repairs and their collection.
tools: [book_collection, register_frame]
