"""The worker and the scheduler that `nextrung serve` keeps running beside the web server."""

import os
import subprocess
import sys
import threading


class EmbeddedWorker:
    """A Celery worker in a child process, started again whenever it dies."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._child: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        from celery.beat import EmbeddedService, Scheduler

        from nextrung.celery import app

        # The broker's tables are made on first use, which two processes must not race for.
        with app.connection_for_write() as broker:
            broker.default_channel.queue_declare(app.conf.task_default_queue)
        EmbeddedService(app, thread=True, scheduler_cls=Scheduler).start()
        threading.Thread(target=self._supervise, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        if self._child:
            # No need to wait for a running job: its lease ends and it is run again.
            self._child.kill()
            self._child.wait()

    def _supervise(self) -> None:
        while not self._stopping.is_set():
            # -P: a folder named core or classes where the server was started must not shadow ours.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "nextrung.worker"], stdin=subprocess.PIPE, start_new_session=True
            )
            self._child.wait()
            self._stopping.wait(1)


def _exit_with_parent() -> None:
    # The pipe closes when the server ends, however it ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    from nextrung.celery import app

    app.worker_main(
        ["--quiet", "worker", "--pool=solo", "--without-mingle", "--without-gossip", "--without-heartbeat"]
    )
