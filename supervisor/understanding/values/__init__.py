"""Reads arguments out of a message, guided by nothing but the parameters."""
