"""Completions that other systems report: matching them to people and objects, and what waits for HR."""
