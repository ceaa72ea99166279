"""Outside providers publish their own offers, and HR approves them. `actions` is the way in."""
