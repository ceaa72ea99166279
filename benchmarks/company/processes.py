"""Running work in a process of its own, since Django opens one data folder a process."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context, set_start_method
from pathlib import Path
from time import strftime
from typing import Any
from unittest.mock import patch


def environment(folder: Path) -> dict[str, str]:
    """Nothing of a real installation is reached: not its database, its broker or its mail server."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEXTRUNG_")}
    return inherited | {
        "DJANGO_SETTINGS_MODULE": "nextrung.settings",
        "NEXTRUNG_DATA_DIR": str(folder),
        "NEXTRUNG_API_RATE": "0",
        **dict.fromkeys(("DATABASE_URL", "REDIS_URL", "EMAIL_URL"), ""),
        # Idle threads of these libraries spin, which would count as processor time.
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    }


def inside(folder: Path, function: str, *arguments: Any) -> Any:
    """Call `module.function` of this package in a new process that has the installation in `folder` open."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(_call, folder, function, arguments).result()


def _call(folder: Path, function: str, arguments: tuple[Any, ...]) -> Any:
    import django

    # The planner's own workers must start as they do in the product.
    set_start_method(None, force=True)
    wanted = environment(folder)
    os.environ.clear()
    os.environ.update(wanted)
    django.setup()
    # A copy needs no backup before it is migrated.
    with patch("nextrung.backup.writing.back_up_before_upgrade"):
        import_module("nextrung.installation").prepare(quietly=True)
    module, _, name = function.rpartition(".")
    try:
        return getattr(import_module(f"{__package__}.{module}"), name)(*arguments)
    finally:
        import_module("django.db").connection.close()


def say(text: str) -> None:
    print(strftime("%H:%M:%S"), text, file=sys.stderr, flush=True)
