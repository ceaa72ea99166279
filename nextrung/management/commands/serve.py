import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings

from core.commands import ProductCommand
from core.errors import Refused
from nextrung.accounts.links import first_start_path
from nextrung.worker import EmbeddedWorker

LOOPBACK = "127.0.0.1"
# A little above the limit of a table, so that a file just past it gets the importer's own message.
MAX_REQUEST_BYTES = 256 * 1024 * 1024


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


class Command(ProductCommand):
    help = "Run the web server, the worker and the scheduler."

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        # `--demo` is read before the settings load, where an abbreviation would be missed.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help="serve a fictional company from its own folder"
        )
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on; default: 127.0.0.1")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from waitress import create_server

        from nextrung.wsgi import application

        if settings.DEMO:
            if host != LOOPBACK:
                raise Refused("The demo lets anyone sign in, so it listens on 127.0.0.1 only.")
            from nextrung.demo import ensure_company

            ensure_company()
        elif host != LOOPBACK and not settings.SITE_URL:
            raise Refused("To serve other machines, set NEXTRUNG_URL to the address that people will type.")
        try:
            server = create_server(
                application,
                host=host,
                port=port,
                threads=8,
                max_request_body_size=MAX_REQUEST_BYTES,
                # `nextrung.middleware` judges them, the same under any server.
                clear_untrusted_proxy_headers=False,
            )
        except (OSError, ValueError) as error:
            raise Refused(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
        worker = EmbeddedWorker()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        try:
            worker.start()
            self._announce(settings.SITE_URL or f"http://{host}:{getattr(server, 'effective_port', port)}")
            server.run()
        finally:
            worker.stop()

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Nextrung is running at {address}/ (Ctrl+C stops it)")
        if path := first_start_path():
            self.stdout.write(f"Create the administrator with this one-time link:\n  {address}{path}")
        self.stdout.flush()
