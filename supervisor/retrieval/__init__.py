"""Reads documents, indexes them, and answers from them."""
