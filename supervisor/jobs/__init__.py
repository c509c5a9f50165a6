"""Fixed work that no customer starts."""
