"""Automatic marking in the product: `run` stores proposals, and `actions` turns them into marks."""
