"""Compiles rows of every length and count, and maps the strategies that they get."""
