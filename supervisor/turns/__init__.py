"""One turn from start to end, and what a conversation keeps between turns."""
