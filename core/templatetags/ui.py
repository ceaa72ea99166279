"""Tags and filters that every template has without loading them."""

from functools import cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from core import registry, table_rows, wording
from core.access import Actor, Role, actor

register = template.Library()
register.filter(wording.duration)
register.filter(wording.rough_duration)
register.filter(wording.money)
register.filter(wording.percent)
register.simple_tag(table_rows.rows_html)


@register.simple_tag
@cache
def icon(name: str, size: int = 18) -> str:
    return lucide(name, size=size, aria_hidden="true", **{"class": "icon"})


@register.filter
def has_role(user: Actor, role: str) -> bool:
    return user.has_role(Role(role))


@register.simple_tag
def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    items = registry.navigation_for(actor(request))
    here = _nearest(items, request.path)
    current = (here.tab_of or here.url_name) if here else None
    return [_link(item, current) for item in items if not item.tab_of]


@register.inclusion_tag("tabs.html", takes_context=True)
def tabs(context: template.RequestContext) -> dict[str, Any]:
    """The pages that share a menu item with this one."""
    items = registry.navigation_for(actor(context.request))
    if not (here := _nearest(items, context.request.path)):
        return {}
    group = here.tab_of or here.url_name
    return {"links": [_link(item, here.url_name) for item in items if group in (item.url_name, item.tab_of)]}


def _nearest(items: list[registry.NavItem], path: str) -> registry.NavItem | None:
    above = [item for item in items if path.startswith(_url(item.url_name))]
    return max(above, key=lambda item: len(_url(item.url_name)), default=None)


def _link(item: registry.NavItem, current: str | None) -> dict[str, Any]:
    return {
        "label": item.label,
        "tab_label": item.tab_label or item.label,
        "icon": item.icon,
        "section": item.section.label,
        "url": _url(item.url_name),
        "current": item.url_name == current,
    }


_url = cache(reverse)


@register.simple_tag(takes_context=True)
def panels(context: template.RequestContext, place: str, subject: Any) -> SafeString:
    return mark_safe("".join(panel(context.request, subject) for panel in registry.panels[place]))
