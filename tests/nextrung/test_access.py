from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access import EVERYONE, Rule
from tests.nextrung.api.client import client_for

TESTS = Path(__file__).parents[1]
# URLs in these namespaces are called with a token and JSON, and may also refuse with 403.
BY_TOKEN = ("api:", "xapi:", "scim:")
# A URL has one rule, or a list with one for each method.
RULES = {
    name: rule
    for path in sorted(TESTS.rglob("*url_rules.py"))
    for name, rule in import_module(
        ".".join(path.relative_to(TESTS.parent).with_suffix("").parts)
    ).RULES.items()
}


def url_names(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}"
        elif pattern.namespace != "admin":
            yield from url_names(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix
            )


@pytest.fixture
def users(request):
    return SimpleNamespace(**{name: request.getfixturevalue(name) for name in sorted(EVERYONE)})


def test_every_url_has_a_rule():
    assert set(url_names(get_resolver().url_patterns)) == set(RULES)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        pytest.param(name, rule, id=f"{name}-{rule.method}")
        for name, rules in RULES.items()
        for rule in ([rules] if isinstance(rules, Rule) else rules)
    ],
)
def test_url_admits_exactly_whom_its_rule_names(name, rule, users, as_user):
    url, data = reverse(name, args=rule.args(users)), rule.data(users)
    sign_in, refusals = (client_for, (401, 403, 404)) if name.startswith(BY_TOKEN) else (as_user, (401, 404))
    admitted = set()
    for who in ["anonymous", *sorted(EVERYONE)]:
        with transaction.atomic():
            client = Client() if who == "anonymous" else sign_in(getattr(users, who))
            response = getattr(client, rule.method)(url, data)
            transaction.set_rollback(True)
        sent_to_sign_in = response.get("Location", "").startswith(reverse("account_login") + "?next=")
        assert response.status_code != 405
        if response.status_code not in refusals and not sent_to_sign_in:
            admitted.add(who)
    assert admitted == rule.allowed


def test_admin_pages_open_for_administrators_alone(users, as_user):
    get_resolver().url_patterns  # noqa: B018 - loading the URLs registers the admin pages
    boss, outsider = as_user(users.administrator), as_user(users.hr)
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert boss.get(url, {"q": "a"}).status_code == 200, url
        assert outsider.get(url).status_code == 302, url
