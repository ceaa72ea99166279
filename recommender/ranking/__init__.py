"""Ranking learning objects by several criteria. `taste` is light; the other modules import NumPy."""
