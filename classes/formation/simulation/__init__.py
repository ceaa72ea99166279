"""Experiments: made-up and real rating networks, and the baselines that the optimiser has to beat."""
