from lms.models import Alias, ReportedCompletion
from tests.access import HR, Rule


def report(users):
    fields = {"source": "file", "named_by": "address", "learner": "who@example.com", "ident": "what"}
    return [ReportedCompletion.objects.create(digest="d", date="2024-03-01", **fields).pk]


RULES = {
    "completions": Rule(HR),
    "retry_completions": Rule(HR, method="post"),
    "dismiss_completions": Rule(HR, method="post"),
    "match_completion": Rule(HR, report),
    "dismiss_completion": Rule(HR, report, "post"),
    "completion_aliases": Rule(HR),
    "forget_completion_alias": Rule(HR, lambda users: [Alias.objects.create(digest="d").pk], "post"),
}
