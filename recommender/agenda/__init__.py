"""A plan to take away: on paper, or in a calendar."""
