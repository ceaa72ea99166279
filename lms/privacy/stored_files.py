"""Uploads and sessions, whose text the database cannot see."""

import codecs
import html
import io
import json
import re
import zipfile
import zlib
from contextlib import suppress

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from core.models import Upload
from lms.privacy.mentions import Mentions

MAX_UNPACKED_BYTES = 200 * 1024 * 1024
MARKUP = re.compile(r"<[^<>]*>")
JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


def discard_uploads(mentions: Mentions) -> int:
    """A file cannot be edited safely, so it goes whole, unless it is certain not to name the person."""
    discarded = 0
    for pk in list(Upload.objects.values_list("pk", flat=True)):
        upload = Upload.objects.filter(pk=pk)
        for content, report, options in upload.values_list("content", "report", "options"):
            text = _text_of(bytes(content))
            if text is None or mentions.may_be_in(text + json.dumps([report, options], ensure_ascii=False)):
                upload.only("pk").delete()
                discarded += 1
    return discarded


def _text_of(content: bytes) -> str | None:
    """None for what cannot be read without guessing, such as a code page."""
    text = None
    if zipfile.is_zipfile(io.BytesIO(content)):
        text = _unpacked(content)
    else:
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        with suppress(UnicodeError):
            text = content.decode("utf-16" if wide else "utf-8")
    if text is None or "\0" in text or "\x1b" in text:
        return None
    # With markup, for the addresses of links, and without, since formatting can split a word.
    text = html.unescape(f"{text} {MARKUP.sub('', text)}")
    return JSON_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def _unpacked(content: bytes) -> str | None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                return None
            return " ".join(f"{member.filename} {archive.read(member).decode()}" for member in members)
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError, OSError):
        return None


def clear_sessions(person_id: int, mentions: Mentions) -> None:
    """Colleagues stay signed in."""
    for session in Session.objects.all():
        data = session.get_decoded()
        if not data or data.get(SESSION_KEY) == str(person_id):
            session.delete()
            continue
        # Messages that wait to be shown are packed, and could name anyone.
        kept = {key: value for key, value in data.items() if key != "_messages"}
        if (kept := mentions.redact(kept)) != data:
            Session.objects.save(session.session_key, kept, session.expire_date)
