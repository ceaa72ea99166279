"""The database's side of learning paths: loading their inputs, storing them, and putting them in words."""
