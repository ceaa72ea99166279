from ipaddress import ip_network

import pytest
import requests
from django.http import HttpResponse

from nextrung.middleware import entrance
from tests.browser.site import Site
from tests.nextrung.operations.conftest import free_port, wait_for


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client", "secure"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9", False),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1", True),
        ("::ffff:10.0.0.1", "192.0.2.66, 198.51.100.1:4711, 10.0.0.2", "198.51.100.1", True),
        ("10.0.0.1", "[2001:db8::1]:4711", "2001:db8::1", True),
        ("10.0.0.1", "192.0.2.66, unknown", "10.0.0.1", True),
    ],
)
def test_only_a_named_proxy_is_believed(rf, settings, peer, forwarded_for, client, secure):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = {"X-Forwarded-For": forwarded_for, "X-Forwarded-Proto": "https"}
    request = rf.get("/", REMOTE_ADDR=peer, headers=headers)
    entrance(lambda _: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, secure)
    assert "X-Forwarded-For" not in request.headers


def test_serve_behind_a_tls_proxy(tmp_path, launch):
    environment = {"NEXTRUNG_URL": "https://learn.example.com", "NEXTRUNG_TRUSTED_PROXIES": "127.0.0.1"}
    site = Site(tmp_path / "check", **environment)
    assert "no issues" in site.command("check", "--deploy", "--fail-level", "WARNING")

    port = free_port()
    log = launch("serve", environment, "nextrung", "serve", "--port", str(port))
    wait_for(lambda: "is running" in log.read_text(), log)

    def get(scheme):
        headers = {"Host": "learn.example.com", "X-Forwarded-Proto": scheme}
        return requests.get(
            f"http://127.0.0.1:{port}/accounts/login/", headers=headers, allow_redirects=False
        )

    assert get("http").headers["Location"] == "https://learn.example.com/accounts/login/"
    page = get("https")
    assert (page.status_code, page.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
    assert "Secure" in page.headers["Set-Cookie"]


def test_health_answers_a_load_balancer_by_any_name_without_tls(db, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"Host": "10.1.2.3"}).json() == {"status": "ok"}
