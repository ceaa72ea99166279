import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests import needs
from tests.browser.site import Site, own_storage


@pytest.fixture
def servers():
    return needs.servers()


@pytest.fixture
def storage(servers):
    """The environment of an empty installation on PostgreSQL and Redis."""
    with own_storage(*servers) as environment:
        yield environment


@pytest.fixture(scope="session")
def demo_backup(tmp_path_factory):
    """The demo company's installation, and a backup of it."""
    folder = tmp_path_factory.mktemp("demo")
    demo = Site(folder, NEXTRUNG_DEMO="true")
    demo.command("shell", "-c", "from nextrung.demo import ensure_company; ensure_company()")
    demo.command("backup", folder / "demo.zip")
    return Site(folder / "demo"), folder / "demo.zip"


@pytest.fixture
def launch(tmp_path):
    """Starts `python -m …` as if on a machine of its own, and returns the file that it logs to."""

    def stop(process):
        process.terminate()
        process.wait(60)

    def start(name, environment, *arguments):
        log = tmp_path / f"{name}.log"
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments],
            env=Site(tmp_path / name, **environment).environment,
            stdout=stack.enter_context(log.open("w")),
            stderr=subprocess.STDOUT,
        )
        stack.callback(stop, process)
        return log

    with ExitStack() as stack:
        yield start


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, *logs):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.1)
    pytest.fail("\n".join(["Waited in vain.", *(log.read_text() for log in logs)]))
