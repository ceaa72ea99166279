import pytest

from core.errors import Refused
from core.language import english_parser, parsing


@pytest.fixture
def no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("NEXTRUNG_MODELS_DIR", str(tmp_path))
    monkeypatch.delenv("NEXTRUNG_SPACY_MODEL", raising=False)
    monkeypatch.setattr(parsing, "find_spec", lambda name: None)


def test_the_parser_finds_lemmas():
    assert [token.lemma_ for token in english_parser()("They wrote tests")][1:] == ["write", "test"]


def test_a_named_folder_comes_first_and_must_hold_a_model(monkeypatch, tmp_path):
    monkeypatch.setenv("NEXTRUNG_SPACY_MODEL", str(tmp_path))
    with pytest.raises(Refused, match="holds no spaCy model"):
        parsing.parser_folder()
    (tmp_path / "config.cfg").touch()
    assert parsing.parser_folder() == tmp_path


def test_without_a_network_the_message_names_the_folder(no_model, monkeypatch, tmp_path):
    def offline(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(parsing, "urlopen", offline)
    with pytest.raises(Refused, match=f"{tmp_path}/en_core_web_sm"):
        parsing.parser_folder()


def test_a_download_with_the_wrong_checksum_is_not_kept(no_model, monkeypatch, tmp_path):
    async def download(client, url, writer):
        writer.write(b"something else")

    monkeypatch.setattr(parsing, "urlopen", lambda *args, **kwargs: (tmp_path / "reply").open("w"))
    monkeypatch.setattr("rattler.package_streaming.download_to_writer", download)
    monkeypatch.setattr("rattler.package_streaming.extract", lambda archive, folder: (bytes(32), b""))
    with pytest.raises(Refused, match="WrongChecksum"):
        parsing.parser_folder()
    assert not (tmp_path / parsing.RELEASE).exists()
