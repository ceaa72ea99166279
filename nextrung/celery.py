import os
import sqlite3
from contextlib import closing
from datetime import timedelta
from typing import Any

import django
from celery import Celery, signals
from django.apps import apps
from django.conf import settings

from core.registry import schedule
from nextrung.installation import prepare_service

FIRST_RUN_WITHIN_SECONDS = 600

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nextrung.settings")
if not apps.ready:
    django.setup()

app = Celery("nextrung")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks(force=True)


@signals.setup_logging.connect
def keep_our_logging(**details: Any) -> None:
    """Celery sets up no logging of its own when this signal has a receiver."""


@signals.celeryd_init.connect
@signals.beat_init.connect
def prepare_to_work(**details: Any) -> None:
    prepare_service()


@app.task
def prune_embedded_broker() -> None:
    """The embedded broker hides delivered messages but never deletes them."""
    with closing(sqlite3.connect(settings.BROKER_FILE, timeout=20)) as broker, broker:
        broker.execute("DELETE FROM kombu_message WHERE NOT visible")


if not settings.REDIS_URL:
    from kombu.transport.sqlalchemy import Transport

    # Not a transport option: this transport hands those on to SQLAlchemy, which refuses it.
    Transport.polling_interval = 0.2
    schedule[prune_embedded_broker.name] = 600

# Discovery finds only each app's own tasks.py.
app.conf.imports = sorted({task.rpartition(".")[0] for task in schedule})
app.conf.beat_schedule = {
    task: {
        "task": task,
        "schedule": seconds,
        # Otherwise a daily task would never run under a scheduler that forgets, and restarts every night.
        "last_run_at": app.now() - timedelta(seconds=max(0, seconds - FIRST_RUN_WITHIN_SECONDS)),
        # A tick that a busy worker missed is dropped: the next one does the same work.
        "options": {"expires": seconds},
    }
    for task, seconds in schedule.items()
}
