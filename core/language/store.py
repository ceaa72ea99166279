"""Where downloaded models are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path

CONNECT_SECONDS = 10


def models_dir() -> Path:
    return Path(os.environ.get("NEXTRUNG_MODELS_DIR") or user_cache_path("nextrung") / "models")
