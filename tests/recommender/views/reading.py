import html
import re

from django.urls import reverse
from django.utils.html import strip_tags

from lms.models import LearningObject


def text(response):
    """What a person reads on the page."""
    assert response.status_code == 200
    spaced = re.sub(r"</(td|p|div|li)>", " ", response.content.decode())
    return " ".join(html.unescape(strip_tags(spaced)).split())


def steps(response):
    return [step.learning_object.ident for step in response.context["plan"].steps]


def press(client, ident, url_name="mark_step", query="", **data):
    address = reverse(url_name, args=[LearningObject.objects.get(ident=ident).pk])
    return client.post(address + query, data, headers={"HX-Request": "true"})
