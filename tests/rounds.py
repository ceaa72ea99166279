"""A pytest plugin that divides the tests between the two rounds of `make test`.

The embedded round leaves out what needs the servers. The servers' round leaves out what uses no database.
"""

import os

ON_A_DATABASE = {"db", "transactional_db", "django_db_setup", "live_server", "site", "servers"}


def pytest_collection_modifyitems(config, items):
    belongs = {"embedded": _needs_no_servers, "servers": _uses_a_database}[os.environ["TEST_ROUND"]]
    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def _needs_no_servers(item):
    return "servers" not in item.fixturenames


def _uses_a_database(item):
    return item.get_closest_marker("django_db") or ON_A_DATABASE.intersection(item.fixturenames)
