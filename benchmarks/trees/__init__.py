"""Measures and trains the methods that turn a competency list into a tree."""
