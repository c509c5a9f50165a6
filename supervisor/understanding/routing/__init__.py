"""Decides which agent and tool each request in a message is for."""
