"""The company's records: frameworks, roles, people, the catalogue and what surrounds them."""
