import subprocess
import sys

import numpy as np
import pytest

from core.errors import Refused
from core.language import ENGLISH, MULTILINGUAL, embed
from core.language.embeddings import fetch_model


def test_similar_texts_get_similar_unit_vectors():
    rows = embed(["Write unit tests", "Test software automatically", "Bake sourdough bread", ""])
    assert rows.dtype == np.float32
    assert np.allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-5)
    assert rows[0] @ rows[1] > rows[0] @ rows[2] + 0.2


def test_a_vector_does_not_depend_on_the_other_texts():
    together = embed(["Plan a project", "word " * 5000])
    assert np.allclose(together[0], embed(["Plan a project"])[0], atol=1e-6)


def test_progress_counts_up_to_the_number_of_texts():
    reports = []
    embed([str(n) for n in range(70)], progress=lambda done, total: reports.append((done, total)))
    assert reports == [(64, 70), (70, 70)]
    assert embed([]).shape == (0, ENGLISH.dimensions)


def test_the_multilingual_model_matches_translations():
    if not (MULTILINGUAL.folder / MULTILINGUAL.weights).exists():
        pytest.skip("the multilingual model (470 MB) has not been fetched")
    texts = ["Write a letter", "Einen Brief schreiben", "Написать письмо", "Repair a bicycle"]
    rows = embed(texts, MULTILINGUAL)
    assert min(rows[1:3] @ rows[0]) > 0.85 > 0.4 > rows[3] @ rows[0]


def offline(*args, **kwargs):
    raise ConnectionError


def test_a_fetched_model_needs_no_network(monkeypatch):
    folder = fetch_model(ENGLISH)
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", offline)
    assert fetch_model(ENGLISH) == folder


def test_without_a_network_the_message_names_the_folder_and_files(monkeypatch, tmp_path):
    monkeypatch.setenv("NEXTRUNG_MODELS_DIR", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", offline)
    with pytest.raises(Refused, match=f"model_quantized.onnx.*{tmp_path}"):
        fetch_model(ENGLISH)


def test_importing_loads_nothing_heavy():
    code = "import sys, core.language; print({'spacy', 'onnxruntime', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
