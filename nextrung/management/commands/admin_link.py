from typing import Any

from django.conf import settings

from core.commands import ProductCommand
from core.errors import Refused
from nextrung.accounts.links import first_start_path


class Command(ProductCommand):
    help = "Print the one-time link that creates the first administrator."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (path := first_start_path()):
            raise Refused("There is an administrator. “nextrung changepassword EMAIL” sets a new password.")
        self.stdout.write(f"{settings.SITE_URL or 'http://127.0.0.1:8000'}{path}")
