"""Levels to confirm, assessment rounds, expiring levels and a person's timeline."""
