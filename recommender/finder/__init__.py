"""Who fits a need now, who is fewest hours away, and what only one person holds."""
