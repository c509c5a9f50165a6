"""Everything in the store, to a file and back. It knows of no kind of record."""
