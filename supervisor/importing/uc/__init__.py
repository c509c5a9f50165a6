"""Turns Unity Catalog functions into tool files."""
