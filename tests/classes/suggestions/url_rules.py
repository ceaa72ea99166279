from tests.access import TEACHERS, Rule
from tests.classes.suggestions.scene import a_class

RULES = {"class_worth_inviting": Rule(TEACHERS, lambda users: [a_class(manager=users.teacher).pk])}
