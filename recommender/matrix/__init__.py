"""People by competences and tags, with the gaps to their roles. Start at `grid.build`."""
