"""The product's settings on a scratch folder.

TEST_DATABASE_URL runs the tests on PostgreSQL, and TEST_REDIS_URL puts the cache on Redis.
"""

import atexit
import os
import shutil
import tempfile

from tests.needs import under_test

_scratch = tempfile.mkdtemp(prefix="nextrung-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(NEXTRUNG_DATA_DIR=_scratch, DATABASE_URL=under_test("TEST_DATABASE_URL"), REDIS_URL="")

from nextrung.settings import *  # noqa: E402, F403

if _redis := under_test("TEST_REDIS_URL"):
    CACHES = {
        "default": {"BACKEND": "nextrung.cache.SharedCache", "LOCATION": _redis, "KEY_PREFIX": _scratch}
    }
CELERY_TASK_ALWAYS_EAGER = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Look for a static file when it is asked for, not for all of them at each test's first request.
WHITENOISE_AUTOREFRESH = True
