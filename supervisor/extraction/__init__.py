"""Reads typed fields out of documents with a model, each checked against the quotation that it came from."""
