import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.core.serializers.json import DjangoJSONEncoder

from core.errors import Refused


class ProductCommand(BaseCommand):
    """Base of Nextrung's own commands: a refusal is a one-line message and exit status 1."""

    # The checks import every URL and view, which a command does not need.
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal

    def write_json(self, line: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(line, cls=DjangoJSONEncoder))

    def tell(self, message: str) -> None:
        """Progress and notes go to standard error, without the colour of an error."""
        self.stderr.write(message, style_func=str)
