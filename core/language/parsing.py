"""spaCy's small English model. It is not on PyPI, so it comes from conda-forge."""

from __future__ import annotations

import asyncio
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from urllib.request import Request, urlopen

from core.errors import Refused
from core.language.store import CONNECT_SECONDS, models_dir

if TYPE_CHECKING:
    from spacy.language import Language

PACKAGE = "en_core_web_sm"
RELEASE = f"{PACKAGE}-3.8.0"
URL = f"https://conda.anaconda.org/conda-forge/noarch/spacy-model-{RELEASE}-pyhd8ed1ab_0.conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
DOWNLOAD_SECONDS = 600
SIZE = 12_733_000  # about; only the progress bar uses it


@cache
def english_parser() -> Language:
    """Tags, lemmas and dependencies; no named entities."""
    import spacy

    return spacy.load(parser_folder(), exclude=["ner", "senter"])


def parser_folder() -> Path:
    """The folder in NEXTRUNG_SPACY_MODEL, else an installed copy, else our own download."""
    if named := os.environ.get("NEXTRUNG_SPACY_MODEL"):
        if not (Path(named) / "config.cfg").is_file():
            raise Refused(f"NEXTRUNG_SPACY_MODEL names {named}, which holds no spaCy model (no config.cfg).")
        return Path(named)
    if (installed := find_spec(PACKAGE)) and installed.origin:
        for config in Path(installed.origin).parent.glob("*/config.cfg"):
            return config.parent
    folder = models_dir() / RELEASE
    if not (folder / "config.cfg").is_file():
        try:
            _download(folder)
        except Exception as error:  # rattler's errors share no base class
            raise Refused(
                f"The spaCy model could not be downloaded ({type(error).__name__}). Install {PACKAGE}, "
                f"or copy its folder {RELEASE} (the one with config.cfg) to {folder}."
            ) from error
    return folder


def _download(folder: Path) -> None:
    from filelock import FileLock
    from rattler import Client
    from rattler.package_streaming import download_to_writer, extract
    from tqdm import tqdm

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as scratch:
        if (folder / "config.cfg").is_file():  # another process was quicker
            return
        # A firewall that drops packets would hold the download for its whole, long, time limit.
        urlopen(
            Request(URL, method="HEAD", headers={"User-Agent": "nextrung"}), timeout=CONNECT_SECONDS
        ).close()
        client = Client(timeout=DOWNLOAD_SECONDS)
        archive, unpacked = Path(scratch, "model.conda"), Path(scratch, "model")
        with archive.open("wb") as file, tqdm.wrapattr(file, "write", total=SIZE, desc=RELEASE) as writer:
            asyncio.run(download_to_writer(client, URL, writer))
        sha256, _ = extract(archive, unpacked)
        if sha256.hex() != SHA256:
            raise WrongChecksum(URL)
        (unpacked / "site-packages" / PACKAGE / RELEASE).replace(folder)


class WrongChecksum(Exception):
    pass
