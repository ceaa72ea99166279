"""A manager's people with the state of their plans, and setting target roles."""
