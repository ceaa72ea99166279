"""What is held about a person: their download, and their erasure."""
