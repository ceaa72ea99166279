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
