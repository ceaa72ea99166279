import subprocess
import sys

SCRIPT = """
from nextrung.celery import app
app.loader.import_default_modules()
print(len(app.conf.beat_schedule), *sorted(app.conf.beat_schedule.keys() - app.tasks.keys()))
"""


def test_a_worker_knows_every_scheduled_task():
    """In a process of its own: this one has imported whatever the other tests needed."""
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    scheduled, *unknown = done.stdout.split()
    assert int(scheduled) > 0
    assert unknown == []


def test_every_task_runs_soon_after_a_start_and_then_at_its_own_pace():
    from celery.beat import Scheduler

    from nextrung.celery import FIRST_RUN_WITHIN_SECONDS, app

    entries = Scheduler(app).schedule
    for name in app.conf.beat_schedule:
        is_due, wait = entries[name].is_due()
        assert is_due or wait <= FIRST_RUN_WITHIN_SECONDS, name
    assert next(entries["classes.tasks.recompute_measures"]).is_due().next > 23 * 3600
