"""The steps that import the product. These modules run in .venv."""
