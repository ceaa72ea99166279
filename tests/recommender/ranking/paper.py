"""Tables 1 to 3 of Manouselis and Sampson (2002)."""

SCORES = {"activist": 90, "reflector": 55, "theorist": 25, "pragmatist": 85}
SUITABILITY = [(3, 1, 4, 3), (2, 3, 5, 2), (5, 1, 2, 1), (3, 2, 1, 5), (5, 2, 1, 2)]
UTILITIES = [2.67, 2.51, 2.51, 3.25, 2.96]
RANKED = [("4", 3.25), ("5", 2.96), ("1", 2.67), ("2", 2.51), ("3", 2.51)]
