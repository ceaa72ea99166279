"""Language models, fetched on first use. Importing this loads neither spaCy nor ONNX Runtime."""

from core.language.embeddings import (
    ENGLISH,
    MULTILINGUAL,
    EmbeddingModel,
    embed,
    embed_tokens,
    fetch_model,
    in_vocabulary,
)
from core.language.parsing import english_parser, parser_folder
from core.language.store import models_dir

__all__ = [
    "ENGLISH",
    "MULTILINGUAL",
    "EmbeddingModel",
    "embed",
    "embed_tokens",
    "english_parser",
    "fetch_all",
    "in_vocabulary",
    "models_dir",
]


def fetch_all() -> None:
    """Download what English text needs. The large multilingual model waits until a text calls for it."""
    fetch_model(ENGLISH)
    parser_folder()
