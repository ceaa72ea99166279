from competency_tree import drafts
from competency_tree.nodes import new_node
from lms.models import ECF, Framework
from tests.access import TEACHERS, Rule

OWNER = frozenset({"teacher"})


def draft(users):
    return [drafts.create("Mine", [new_node("c1", "Write tests")], by=users.teacher).pk]


RULES = {
    "trees": Rule(TEACHERS),
    "new_tree": Rule(TEACHERS),
    "tree": Rule(OWNER, draft),
    "save_tree": Rule(OWNER, draft, "post"),
    "tree_options": Rule(OWNER, draft),
    "generate_tree": Rule(OWNER, draft, "post"),
    "choose_tree": Rule(OWNER, draft),
    "delete_tree": Rule(OWNER, draft, "post"),
    "publish_tree": Rule(OWNER, draft),
    "tree_drawing": Rule(OWNER, draft),
    "export_tree": Rule(OWNER, lambda users: [*draft(users), "svg"]),
    "tree_from_framework": Rule(TEACHERS, lambda users: [Framework.objects.get(slug=ECF).pk], "post"),
}
