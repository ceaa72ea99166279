"""Language models, fetched on first use. Importing this loads neither spaCy nor ONNX Runtime."""

from core.language.embeddings import ENGLISH, MULTILINGUAL, EmbeddingModel, embed, fetch_model
from core.language.parsing import english_parser, parser_folder
from core.language.store import models_dir

__all__ = ["ENGLISH", "MULTILINGUAL", "EmbeddingModel", "embed", "english_parser", "fetch_all", "models_dir"]


def fetch_all() -> None:
    """Download what English text needs. The large multilingual model waits until a text calls for it."""
    fetch_model(ENGLISH)
    parser_folder()
