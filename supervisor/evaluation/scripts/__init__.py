"""Conversations as tests: what must be said and done, with actions run on a scratch copy."""
