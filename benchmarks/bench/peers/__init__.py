"""The sample shop in other libraries. These modules run in .venv-peers."""
