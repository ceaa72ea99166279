"""Logs as JSON lines that cannot hold personal data.

Nothing is searched for and blanked out, since a name looks like any other word. A line keeps only what
a programmer wrote, numbers, and the names of code.
"""

import json
import logging
import re
import sys
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

WITHHELD = "…"
PLACEHOLDER = re.compile(r"%(?:\((\w+)\))?[-#0 +]*\d*(?:\.\d+)?[a-z]")
WARNING_HEAD = re.compile(r"\S+\.py:\d+: \w+")  # the place and the category
LOGGING_MODULES = {__name__, "logging", "gunicorn.glogging", "django.utils.log"}
NEAREST_CALLERS = 4
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def configuration(level: str, *, plain: bool = False) -> dict[str, Any]:
    text = {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": text if plain else {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": "WARNING" if level == "INFO" else level},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},
            "nextrung": {"level": level},
            "celery.app.trace": {"level": level},
            "celery.apps.worker": {"level": level},
            "gunicorn.error": {"handlers": [], "level": level, "propagate": True},
            # Its lines are addresses and paths. `nextrung.requests` stands in for it.
            "gunicorn.access": {"handlers": [], "propagate": False},
            "waitress.queue": {"level": "ERROR"},
        },
    }


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        callers = list(islice(_callers(), NEAREST_CALLERS))
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _message(record, callers),
            **_context(record),
        }
        if callers and record.levelno >= logging.WARNING:
            line["source"] = _place(callers[0], callers[0].f_lineno)
        if record.exc_info and (error := record.exc_info[1]):
            line["errors"] = list(_errors(error))
        return json.dumps(line)


def _callers() -> Iterator[FrameType]:
    """A handler formats in the thread that logged, so the code that did is still on the stack."""
    for frame, _line in walk_stack(sys._getframe()):
        if frame.f_globals.get("__name__") not in LOGGING_MODULES:
            yield frame


def _message(record: logging.LogRecord, callers: list[FrameType]) -> str:
    if record.name == "django.request":
        return "Request failed"
    if record.name == "py.warnings" and (head := WARNING_HEAD.match(record.getMessage())):
        return head[0]
    if callers and callers[0].f_globals.get("__name__") == "gunicorn.arbiter" and not record.exc_info:
        return record.getMessage()  # the master process, which sees no request
    if not isinstance(record.msg, str) or not any(_wrote(frame, record.msg.strip()) for frame in callers):
        return WITHHELD
    named = record.args if isinstance(record.args, Mapping) else {}
    in_order = iter(record.args if isinstance(record.args, tuple) else ())
    return PLACEHOLDER.sub(
        lambda found: _shown(named.get(found[1]) if found[1] else next(in_order, None)), record.msg.strip()
    )


def _wrote(frame: FrameType, text: str) -> bool:
    """Whether the text stands in the code as it is, and so was not put together from data."""
    constants = [value for name, value in list(frame.f_globals.items()) if name.isupper()]
    return any(type(each) is str and each.strip() == text for each in (*frame.f_code.co_consts, *constants))


def _shown(value: object) -> str:
    if isinstance(value, BaseException):
        return type(value).__name__
    return str(round(value, 3)) if isinstance(value, int | float) else WITHHELD


def _context(record: logging.LogRecord) -> dict[str, Any]:
    context = {}
    if method := getattr(request := getattr(record, "request", None), "method", None):
        context["method"] = method if method in METHODS else WITHHELD
        # The pattern, such as /people/<int:pk>/: the path itself can hold a token.
        match = getattr(request, "resolver_match", None)
        context["route"] = f"/{match.route}" if match else None
    for key, attribute in (("status", "status_code"), ("milliseconds", "milliseconds")):
        if isinstance(number := getattr(record, attribute, None), int):
            context[key] = number
    if record.name == "celery.app.trace" and isinstance(task := getattr(record, "data", None), dict):
        context["task"] = task.get("name")
    return context


def _errors(error: BaseException | None) -> Iterator[dict[str, Any]]:
    """The error and its causes, without their messages, which quote data."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        codes = (
            getattr(error, name, None) for name in ("sqlstate", "sqlite_errorname", "smtp_code", "errno")
        )
        yield {
            "type": f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins."),
            "code": next((code for code in codes if isinstance(code, int | str)), None),
            "stack": [_place(frame, line) for frame, line in walk_tb(error.__traceback__)],
        }
        error = error.__cause__ or error.__context__


def _place(frame: FrameType, line: int) -> str:
    return f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
