"""A throwaway installation on loopback, holding the demo's company. It signals only its own processes."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import django

ROOT = Path(__file__).resolve().parents[2]
LOOPBACK = "127.0.0.1"
OWN_SETTINGS = ("NEXTRUNG_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "CELERY_", "GUNICORN_")
CELERY = ["-m", "celery", "--quiet", "-A", "nextrung.celery"]


def wait_for(condition: Callable[[], Any], seconds: float, pause: float = 0.05) -> Any:
    """What `condition` returns once that is true, or at the end of the time."""
    end = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < end:
        time.sleep(pause)
    return found


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def ensure_free(port: int) -> None:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
        except OSError:
            sys.exit(f"Port {port} is in use. Choose another --port.")


def program(name: str) -> str:
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    return str(found or sys.exit(f"This benchmark needs {name}."))


class Service:
    """A process group that can be killed and started again."""

    def __init__(self, command: list[str], log: Path, port: int | None, **options: Any) -> None:
        self.command, self.log, self.port, self.options = command, log, port, options
        self.process = self._spawn()

    def _spawn(self) -> subprocess.Popen[bytes]:
        if self.port:
            ensure_free(self.port)
        with self.log.open("ab") as log:
            return subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.options
            )

    def await_port(self) -> None:
        if port := self.port:
            wait_for(lambda: self.process.poll() is not None or listens(port), 90)
            if self.process.poll() is not None or not listens(port):
                sys.exit(f"{self.log.stem} did not start:\n{self.log.read_text()[-2000:]}")

    def kill(self, number: int = signal.SIGKILL) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)
            self.process.wait()

    def start_again(self) -> None:
        if port := self.port:
            wait_for(lambda: not listens(port), 10)
        self.process = self._spawn()
        self.await_port()


class Stack:
    def __init__(self, folder: Path, port: int, logs: Path) -> None:
        self.folder, self.port, self.logs = folder, port, logs
        self.url = f"http://{LOOPBACK}:{port}"
        self.services: dict[str, Service] = {}

    def start_embedded(self, data: Path | None = None, **settings: str) -> None:
        """`nextrung serve`, on SQLite."""
        self._install(NEXTRUNG_DATA_DIR=str(data or self.folder / "data"), **settings)
        self._python("web", ["-m", "nextrung", "serve", "--port", str(self.port)], self.port)

    def start_distributed(self, **settings: str) -> None:
        """PostgreSQL, Redis, gunicorn, two worker processes and beat."""
        database, broker = self.port + 1, self.port + 2
        self._postgres(database)
        # Without persistence, so that a kill loses every message.
        redis = [program("redis-server"), "--bind", LOOPBACK, "--port", str(broker), "--save", ""]
        self._start("redis", redis, broker, cwd=self.folder)
        self._install(
            NEXTRUNG_DATA_DIR=str(self.folder / "data"),
            NEXTRUNG_SECRET_KEY=os.urandom(32).hex(),
            DATABASE_URL=f"postgres://postgres@{LOOPBACK}:{database}/postgres",
            REDIS_URL=f"redis://{LOOPBACK}:{broker}",
            **settings,
        )
        self._python("worker", [*CELERY, "worker", "--concurrency=2", "--without-mingle", "--without-gossip"])
        self._python("beat", [*CELERY, "beat", "--schedule", str(self.folder / "beat")])
        web = ["-m", "gunicorn", "-c", "python:nextrung.gunicorn", "--bind", f"{LOOPBACK}:{self.port}"]
        self._python("web", web, self.port)

    def stop(self) -> None:
        from django.conf import settings
        from django.db import connections

        if settings.configured:
            connections.close_all()
        while self.services:
            name, service = self.services.popitem()
            # PostgreSQL's children have groups of their own, so it has to end them itself.
            service.kill(signal.SIGQUIT if name == "postgres" else signal.SIGKILL)

    def _postgres(self, port: int) -> None:
        home = self.folder / "postgres"
        home.mkdir()
        options: dict[str, Any] = {"cwd": home}
        if os.geteuid() == 0:  # it refuses to run as root
            self.folder.chmod(0o711)
            shutil.chown(home, "nobody")
            options["user"] = "nobody"
        create = [program("initdb"), "-D", str(home), "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(create, check=True, capture_output=True, **options)
        address = ["-h", LOOPBACK, "-p", str(port)]
        self._start("postgres", [program("postgres"), "-D", str(home), "-k", "", *address], port, **options)
        wait_for(lambda: subprocess.call([program("pg_isready"), "-q", *address]) == 0, 30)

    def _install(self, **settings: str) -> None:
        """Also makes this process a client of the new database, to set up and to check."""
        for name in list(os.environ):
            if name.startswith(OWN_SETTINGS) and "MODEL" not in name:
                del os.environ[name]
        os.environ.update(settings, DJANGO_SETTINGS_MODULE="nextrung.settings", OMP_NUM_THREADS="1")
        django.setup()
        from nextrung.demo import ensure_company
        from nextrung.installation import prepare

        prepare()
        ensure_company()

    def _python(self, name: str, arguments: list[str], port: int | None = None) -> None:
        self._start(name, [sys.executable, *arguments], port, cwd=ROOT)

    def _start(self, name: str, command: list[str], port: int | None, **options: Any) -> None:
        self.services[name] = Service(command, self.logs / f"{name}.log", port, **options)
        self.services[name].await_port()


@contextmanager
def scratch_stack(port: int, logs: Path | None) -> Iterator[Stack]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with tempfile.TemporaryDirectory(prefix="nextrung-benchmark-") as folder:
        if logs:
            logs.mkdir(parents=True, exist_ok=True)
        stack = Stack(Path(folder), port, logs or Path(folder))
        try:
            yield stack
        finally:
            stack.stop()


def conclude(counts: dict[str, Any], violations: list[str]) -> int:
    """Print the result, and return the exit status."""
    for name, count in counts.items():
        print(f"{name:<52}{count}")
    for violation in violations[:30]:
        print(f"VIOLATION: {violation}")
    print(f"{'violations':<52}{len(violations)}")
    return int(bool(violations))
