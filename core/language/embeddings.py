"""Sentence embeddings."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import Refused
from core.language.store import CONNECT_SECONDS, models_dir

if TYPE_CHECKING:
    import numpy as np
    from tokenizers import CompiledTokenizer

TOKENIZER = "tokenizer.json"
THREADS = 4
CHUNK = 64  # texts between two reports of progress


@dataclass(frozen=True)
class EmbeddingModel:
    repository: str  # on huggingface.co
    weights: str  # an .onnx file, or the .safetensors of a BERT with twelve attention heads
    dimensions: int = 384
    max_tokens: int = 128

    @property
    def folder(self) -> Path:
        return models_dir() / self.repository.replace("/", "--")


ENGLISH = EmbeddingModel("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
MULTILINGUAL = EmbeddingModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "model.safetensors"
)


def embed(
    texts: Sequence[str],
    model: EmbeddingModel = ENGLISH,
    progress: Callable[[int, int], None] | None = None,
) -> np.ndarray:
    """One float32 row of length 1 for each text. `progress` is told how many are done, and of how many."""
    import numpy as np

    rows = np.empty((len(texts), model.dimensions), dtype=np.float32)
    for row, tokens in enumerate(embed_tokens(texts, model, progress)):
        rows[row] = tokens.mean(axis=0)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows


def embed_tokens(
    texts: Sequence[str],
    model: EmbeddingModel = ENGLISH,
    progress: Callable[[int, int], None] | None = None,
) -> Iterator[np.ndarray]:
    """For each text a row for each token, the start and end markers included. Their mean is its embedding."""
    # Texts run one by one: a quantised model scales by the whole batch, which would make a
    # text's vector depend on its neighbours, and with no padding to compute it is no slower.
    with ThreadPoolExecutor(THREADS) as pool:
        for start in range(0, len(texts), CHUNK):
            end = min(start + CHUNK, len(texts))
            yield from pool.map(_load(model), texts[start:end])
            if progress:
                progress(end, len(texts))


def fetch_model(model: EmbeddingModel) -> Path:
    """The folder that holds the model. The network is used only for files that are not there yet."""
    for name in (TOKENIZER, model.weights):
        if (model.folder / name).is_file():
            continue
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        try:
            # The download retries for a long time; this one request fails at once without a network.
            get_hf_file_metadata(hf_hub_url(model.repository, name), timeout=CONNECT_SECONDS)
            hf_hub_download(model.repository, name, local_dir=model.folder)
        except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
            raise Refused(
                f"The language model could not be downloaded ({type(error).__name__}). "
                f"Copy {TOKENIZER} and {model.weights} from https://huggingface.co/{model.repository} "
                f"into {model.folder}, under those same names."
            ) from error
    return model.folder


def in_vocabulary(words: Sequence[str], model: EmbeddingModel = ENGLISH) -> list[bool]:
    """Which words the model knows whole. It spells out rare, misspelt and foreign ones."""
    tokenizer = _tokenizer(model)
    return [tokenizer.token_to_id(word) is not None for word in words]


@cache
def _tokenizer(model: EmbeddingModel) -> CompiledTokenizer:
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(fetch_model(model) / TOKENIZER))
    tokenizer.padding = None
    tokenizer.truncation = Truncation(model.max_tokens)
    return tokenizer.compile()


@cache
def _load(model: EmbeddingModel) -> Callable[[str], np.ndarray]:
    import numpy as np

    from core.language.encoders import onnx_encoder, safetensors_encoder

    tokenizer = _tokenizer(model)
    load_encoder = onnx_encoder if model.weights.endswith(".onnx") else safetensors_encoder
    encoder = load_encoder(model.folder / model.weights)
    return lambda text: encoder(np.array(tokenizer.encode(text).ids, dtype=np.int64))
