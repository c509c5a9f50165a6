"""Proposals, and carrying each confirmed one out exactly once."""
