"""Writes tool files from what a team already has."""
