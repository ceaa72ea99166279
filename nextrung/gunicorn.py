"""Settings for `gunicorn -c python:nextrung.gunicorn`. Options on its command line override them."""

import logging
import os
from typing import Any

from nextrung.logs import configuration

os.environ.setdefault("NEXTRUNG_LOG_LEVEL", "info")

wsgi_app = "nextrung.wsgi"
# The master migrates before there are workers, which would be killed for taking so long.
preload_app = True
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
threads = 4
control_socket_disable = True
# NEXTRUNG_TRUSTED_PROXIES alone decides whose word counts.
forwarded_allow_ips = ""
logconfig_dict = configuration("INFO")


def when_ready(server: Any) -> None:
    from django.db import connection
    from django.urls import reverse

    from nextrung.accounts.links import first_start_path

    reverse("home")  # loads every view once, and not in each worker during its first request
    # The link itself would make an administrator of whoever reads the log.
    if first_start_path():
        logging.getLogger(__name__).warning("There is no administrator yet. Run: nextrung admin_link")
    connection.close()
