import pytest

from competency_tree.methods import best
from core.language import ENGLISH


@pytest.fixture(autouse=True, scope="package")
def no_large_download():
    """Lists in other languages get the English model, unless the multilingual one is here already."""
    with pytest.MonkeyPatch.context() as patch:
        if not (best.MULTILINGUAL.folder / best.MULTILINGUAL.weights).exists():
            patch.setattr(best, "MULTILINGUAL", ENGLISH)
        yield
