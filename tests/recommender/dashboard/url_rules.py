from django.utils import timezone

from tests.access import MANAGERS, Rule

RULES = {
    "dashboard": Rule(MANAGERS),
    "dashboard_people": Rule(MANAGERS),
    "dashboard_month": Rule(MANAGERS, lambda users: [timezone.localdate().year, timezone.localdate().month]),
    "summaries_progress": Rule(MANAGERS),
    **{f"{kind}_steps": Rule(MANAGERS) for kind in ("planned", "approved", "spent", "overdue")},
}
