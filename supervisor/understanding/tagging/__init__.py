"""Marks the words of a message that give each value. It is learnt from stock examples, then from a tool's own."""
