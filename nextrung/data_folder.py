"""The folder that holds an installation's state."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def open_folder(chosen: str, *, demo: bool) -> Path:
    root = Path(chosen).expanduser().resolve() if chosen else user_data_path("nextrung")
    folder = root / "demo" if demo else root
    try:
        for path in (root, folder):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _create_secret(folder / "secret_key")
        # Before SQLite creates it readable by all: its side files copy this mode.
        if not (database := folder / "nextrung.sqlite3").exists():
            database.touch(mode=0o600)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used: {error.strerror}. Set NEXTRUNG_DATA_DIR to another."
        ) from error
    return folder


def _create_secret(path: Path) -> None:
    if path.exists():
        return
    # Written whole and then linked, so that two first starts agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.link(draft.name, path)
