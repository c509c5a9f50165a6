"""Decides what a conversation does next. Pure: no I/O and no clock."""
