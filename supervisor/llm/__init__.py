"""Calls to a language model, each paid for before it is made."""
