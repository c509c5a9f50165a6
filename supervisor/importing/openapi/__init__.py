"""Turns the operations of an OpenAPI description into tool files."""
