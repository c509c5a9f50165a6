"""Replays stored conversations against a changed workspace, and says what would go otherwise."""
