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
    urls = [reverse(item.url_name) for item in items]
    current = max((url for url in urls if request.path.startswith(url)), key=len, default=None)
    return [
        {
            "label": item.label,
            "icon": item.icon,
            "section": item.section.label,
            "url": url,
            "current": url == current,
        }
        for item, url in zip(items, urls, strict=True)
    ]


@register.simple_tag(takes_context=True)
def panels(context: template.RequestContext, place: str, subject: Any) -> SafeString:
    return mark_safe("".join(panel(context.request, subject) for panel in registry.panels[place]))
