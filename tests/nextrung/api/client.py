from rest_framework.test import APIClient

from core.access import SYSTEM
from nextrung.api import tokens


def client_for(person):
    """Sends the person's token, and bodies as JSON."""
    client = APIClient()
    client.default_format = "json"
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {tokens.issue(person, by=SYSTEM)}")
    return client
