from django import template

from core import notices

register = template.Library()
register.simple_tag(notices.unread_count)
