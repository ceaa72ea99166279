"""WordNet, which only the paper's method needs."""

import os
import warnings
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Any

from nltk.corpus.reader.wordnet import WordNetCorpusReader

from core.errors import Refused

DEBIAN_FOLDER = "/usr/share/wordnet"
LEXICOGRAPHER_FILES = 45


def wordnet_folder() -> Path:
    folder = Path(os.environ.get("NEXTRUNG_WORDNET_DIR") or DEBIAN_FOLDER)
    if not (folder / "data.noun").is_file():
        raise Refused(
            f"The paper's method needs WordNet, which is not in {folder}. Install the package wordnet-base, "
            "or set NEXTRUNG_WORDNET_DIR to the folder that holds WordNet's data.noun."
        )
    return folder


@cache
def wordnet(folder: Path) -> WordNetCorpusReader:
    import nltk

    nltk.data.path.append(str(folder))  # NLTK reads only from folders on this list
    with warnings.catch_warnings(action="ignore"):  # that other languages are not available
        return _Reader(str(folder), None)


class _Reader(WordNetCorpusReader):
    def open(self, file: str) -> Any:
        if file == "lexnames":  # Debian's copy lacks it, and the names are never used here
            return StringIO("".join(f"{number} file{number} 0\n" for number in range(LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """Mapping to NLTK's own copy would need that copy."""
