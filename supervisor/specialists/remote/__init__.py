"""Agents that are deployed elsewhere."""
