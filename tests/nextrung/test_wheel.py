import json
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

from tests.browser.site import Site

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_alone_imports_plans_and_serves_styled_pages(tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path],
        cwd=CHECKOUT,
        check=True,
    )
    unpacked = tmp_path / "site-packages"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(unpacked)
    monkeypatch.chdir(tmp_path)
    site = Site(tmp_path / "data", PYTHONPATH=str(unpacked))
    assets = site.command(
        "shell", "-v0", "-c", "from django.conf import settings; print(settings.ASSET_ROOT)"
    )
    assert Path(assets.strip()) == unpacked / "nextrung"

    for kind in ("catalog", "profiles", "people"):
        site.command("import", kind, unpacked / f"nextrung/static/lms/samples/{kind}.csv")
    assert json.loads(site.command("plan", "S3", "--json"))["proven"]
    site.start()
    try:
        assert b"/static/core/tokens.css" in urlopen(site.url).read()
        assert b"--accent" in urlopen(f"{site.url}/static/core/tokens.css").read()
    finally:
        site.stop()
