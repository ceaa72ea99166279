import stat
import subprocess
import sys
from urllib.request import urlopen

from tests.browser.site import Site


def nextrung(folder, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "nextrung", *arguments],
        env=Site(folder, **environment).environment,
        capture_output=True,
        text=True,
        check=False,
    )


def test_help_needs_no_data_folder(tmp_path):
    done = nextrung(tmp_path / "data", "--help")
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])
    assert "serve" in done.stdout


def test_a_wrong_call_exits_2(tmp_path):
    assert nextrung(tmp_path, "frobnicate").returncode == 2


def test_a_bad_setting_or_folder_is_named_without_a_traceback(tmp_path):
    (tmp_path / "file").touch()
    for done, cause in [
        (nextrung(tmp_path, "serve", NEXTRUNG_DEBUG="ture"), "NEXTRUNG_DEBUG is “ture”"),
        (nextrung(tmp_path / "file", "serve"), "Set NEXTRUNG_DATA_DIR"),
    ]:
        assert done.returncode == 1
        assert cause in done.stderr
        assert "Traceback" not in done.stderr


def test_a_first_start_serves_and_keeps_its_data_private(tmp_path):
    site = Site(tmp_path)
    site.start()
    try:
        assert urlopen(f"{site.url}/healthz").status == 200
        assert b"--accent" in urlopen(f"{site.url}/static/core/tokens.css").read()
        taken = nextrung(tmp_path, "serve", "--port", site.port)
    finally:
        site.stop()
    assert (taken.returncode, "Try another --port" in taken.stderr) == (1, True)
    for name in ("secret_key", "nextrung.sqlite3"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
