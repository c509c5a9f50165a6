"""Proposals, and carrying each confirmed one out, never twice."""
