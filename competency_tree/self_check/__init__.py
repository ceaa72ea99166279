"""The adaptive self-check: a learner is asked about a framework from its top down."""
