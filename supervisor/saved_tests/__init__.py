"""Writes a stored conversation as a test that holds its own records, with personal values replaced."""
