"""Two ways to turn one text's token ids into a vector for each token."""

from collections.abc import Callable
from itertools import count, takewhile
from pathlib import Path

import numpy as np

Encoder = Callable[[np.ndarray], np.ndarray]
HEADS = 12


def onnx_encoder(path: Path) -> Encoder:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # texts run side by side instead
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def encode(ids: np.ndarray) -> np.ndarray:
        row = ids[None]
        inputs = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        return session.run(None, inputs)[0][0]

    return encode


def safetensors_encoder(path: Path) -> Encoder:
    """BERT's forward pass in NumPy, so that a model's original weights need no PyTorch."""
    from safetensors import safe_open
    from scipy.special import erf, softmax

    file = safe_open(path, framework="numpy")
    vocabulary_name = "embeddings.word_embeddings.weight"
    vocabulary = file.get_slice(vocabulary_name)  # most of the file: rows are read as they are needed
    weights = {name: file.get_tensor(name) for name in file.keys() if name != vocabulary_name}  # noqa: SIM118
    layers = list(
        takewhile(lambda at: f"{at}.output.dense.bias" in weights, (f"encoder.layer.{i}" for i in count()))
    )

    def dense(x: np.ndarray, name: str) -> np.ndarray:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normalise(x: np.ndarray, name: str) -> np.ndarray:
        x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def attend(x: np.ndarray, name: str) -> np.ndarray:
        query, key, value = (
            dense(x, f"{name}.self.{part}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        shares = softmax(query @ key.swapaxes(1, 2) / query.shape[2] ** 0.5, axis=2)
        return dense((shares @ value).swapaxes(0, 1).reshape(x.shape), f"{name}.output.dense")

    def encode(ids: np.ndarray) -> np.ndarray:
        x = np.vstack([vocabulary[token : token + 1] for token in ids.tolist()])
        x += weights["embeddings.position_embeddings.weight"][: len(ids)]
        x = normalise(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for layer in layers:
            x = normalise(x + attend(x, f"{layer}.attention"), f"{layer}.attention.output")
            wide = dense(x, f"{layer}.intermediate.dense")
            wide = wide * (1 + erf(wide / 2**0.5)) / 2
            x = normalise(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
        return x

    return encode
