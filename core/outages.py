"""Faults around the program, which pass: a full disk, a busy or absent database, an absent Redis."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

RETRY_AFTER_SECONDS = 10

# SQLite's primary result codes and PostgreSQL's SQLSTATEs, or their classes.
FULL = ("SQLITE_FULL", "SQLITE_IOERR", "53100")
BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "40", "55P03", "53", "57014")
ABSENT = ("SQLITE_CANTOPEN", "08", "57P")


def explain(error: BaseException | None) -> str | None:
    """What to tell the user, or None if the error is a fault of the program."""
    full = _("The server’s disk is full or cannot be written to. Tell your administrator, then try again.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return full
    if isinstance(error, OperationalError | InterfaceError):
        cause = error.__cause__
        # A connection that failed or broke has no code.
        code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or "08"
        if code.startswith(FULL):
            return full
        if code.startswith(BUSY):
            return _("The database is busy with other work. Try again in a moment.")
        if code.startswith(ABSENT):
            return _("The database cannot be reached. Try again in a moment, or tell your administrator.")
    # Slow to import, and loaded already if it raised the error.
    redis = sys.modules.get("redis.exceptions")
    if redis and isinstance(error, redis.ConnectionError | redis.TimeoutError):
        return _("The server cannot reach Redis. Try again in a moment, or tell your administrator.")
    return None
