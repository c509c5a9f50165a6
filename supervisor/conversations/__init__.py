"""What is kept of a conversation: its state, transcript and turns, masked, and for a limited time."""
