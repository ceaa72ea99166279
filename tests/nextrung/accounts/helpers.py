import base64
import re
import threading
import time
from contextlib import contextmanager

import oidc_provider_mock
import pytest
import requests
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor import totp
from werkzeug.serving import make_server

PASSWORD = "a long test password"
SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def signed_in(client):
    return int(client.session.get("_auth_user_id", 0))


def with_password(person):
    person.set_password(PASSWORD)
    person.save()
    return person


def with_two_step(person):
    """Returns their recovery codes."""
    TOTP.activate(person, SECRET)
    return RecoveryCodes.activate(person).get_unused_codes()


def code(secret=SECRET, ahead=0):
    """As a phone would make it, by another library than the product's."""
    return totp.TOTP(base64.b32decode(secret), 6, SHA1(), 30).generate(time.time() + ahead).decode()


def log_in(client, email, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": email, "password": password}, **extra)


@contextmanager
def openid_provider():
    """A real provider on loopback. Yields its address."""
    app = oidc_provider_mock.app()

    @app.after_request
    def without_outside_stylesheet(response):
        if response.mimetype == "text/html":
            response.set_data(re.sub(rb"<link[^>]*>", b"", response.get_data()))
        return response

    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.05])
    thread.start()
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # plain HTTP
            yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        thread.join()
        server.server_close()


def register(issuer, subject, **claims):
    requests.put(f"{issuer}/users/{subject}", json=claims, timeout=30).raise_for_status()
