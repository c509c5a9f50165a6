"""Sign-in by a mailed code."""
