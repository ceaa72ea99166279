"""Turns a list of competency statements into a tree. Importing this loads no model and no heavy library."""

from competency_tree.methods.bloom import BLOOM_LEVELS, BLOOM_VERBS
from competency_tree.methods.propose import MAX_CHARACTERS, MAX_STATEMENTS, METHODS, describe, propose
from competency_tree.methods.results import (
    Candidate,
    Description,
    Heading,
    Method,
    Parents,
    Placement,
    Proposal,
    Verdict,
)

__all__ = [
    "BLOOM_LEVELS",
    "BLOOM_VERBS",
    "MAX_CHARACTERS",
    "MAX_STATEMENTS",
    "METHODS",
    "Candidate",
    "Description",
    "Heading",
    "Method",
    "Parents",
    "Placement",
    "Proposal",
    "Verdict",
    "describe",
    "propose",
]
