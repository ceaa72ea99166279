from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access import EVERYONE

TESTS = Path(__file__).parents[1]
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


@pytest.mark.parametrize("name", RULES)
def test_url_admits_exactly_whom_its_rule_names(name, users, as_user):
    rule = RULES[name]
    url, data = reverse(name, args=rule.args(users)), rule.data(users)
    admitted = set()
    for who in ["anonymous", *sorted(EVERYONE)]:
        with transaction.atomic():
            client = Client() if who == "anonymous" else as_user(getattr(users, who))
            response = getattr(client, rule.method)(url, data)
            transaction.set_rollback(True)
        sent_to_sign_in = response.get("Location", "").startswith(reverse("account_login") + "?next=")
        assert response.status_code != 405
        if response.status_code not in (401, 404) and not sent_to_sign_in:
            admitted.add(who)
    assert admitted == rule.allowed


def test_admin_pages_open_for_administrators_alone(users, as_user):
    get_resolver().url_patterns  # noqa: B018 - loading the URLs registers the admin pages
    boss, outsider = as_user(users.administrator), as_user(users.hr)
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert boss.get(url, {"q": "a"}).status_code == 200, url
        assert outsider.get(url).status_code == 302, url
