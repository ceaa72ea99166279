import re

import pytest
from django.urls import reverse

from core import registry


def links(page, nav):
    """The address of each link in a navigation, and whether it is marked as the current one."""
    inside = re.search(rf"<nav {nav}.*?</nav>", page, re.DOTALL)
    found = re.findall(r'href="([^"]+)"( aria-current)?', inside[0]) if inside else []
    return {address: bool(current) for address, current in found}


def test_each_page_is_registered_once():
    names = [item.url_name for item in registry.navigation]
    assert len(names) == len(set(names))


def test_the_longest_menu_fits_a_laptop(hr, as_user):
    assert len(links(as_user(hr).get(reverse("account")).text, 'id="menu"')) <= 18


@pytest.mark.parametrize(
    "tab", [item for item in registry.navigation if item.tab_of], ids=lambda t: t.url_name
)
def test_a_tab_and_its_menu_item_lead_to_each_other(tab, hr, as_user):
    if not hr.has_role(*tab.roles):
        assert reverse(tab.url_name) not in links(as_user(hr).get(reverse(tab.tab_of)).text, 'class="tabs"')
        return
    address, item = reverse(tab.url_name), reverse(tab.tab_of)
    assert links(as_user(hr).get(item).text, 'class="tabs"')[address] is False
    page = as_user(hr).get(address).text
    assert links(page, 'class="tabs"')[address] is True
    assert links(page, 'id="menu"')[item] is True
