"""One stored row a person, so that reports over a whole company are SQL. Start at `api`."""
