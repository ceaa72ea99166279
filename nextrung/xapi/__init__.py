"""The part of xAPI 1.0.3 by which other systems send completions."""
