"""A request that is sent twice counts once, with no help from its view or its template.

Django masks the CSRF token anew for each page, so the token in a form tells which page sent it. htmx and scripts name
each deed in an `Idempotency-Key` header instead. A repeat waits for the first request and is given the same answer.

Receipts are files under a file lock, so all web processes agree, and none of them waits for the database.
"""

import hashlib
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, NamedTuple

from cachetools import TTLCache
from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails
from filelock import FileLock, Timeout

from collection.disk import is_disk_full
from collection.locks import lock_file
from config.tables import PASSING
from config.web.errors import refusal

SECONDS_TO_WAIT = 60
RECEIPT_SECONDS = 30 * 24 * 60 * 60
ANSWER_SECONDS = 60
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class Answer(NamedTuple):
    status: int
    content: bytes
    headers: dict[str, str]
    cookies: SimpleCookie


# An answer may hold a new token or a sign-in, so it is kept briefly and never on disk.
_answers: TTLCache[str, Answer] = TTLCache(8 * 2**20, ANSWER_SECONDS, getsizeof=lambda kept: 1000 + len(kept.content))
_answers_lock = threading.Lock()


@dataclass
class Sending:
    """A request that has not been seen before, while its view runs."""

    receipt: Path
    digest: str
    held: ExitStack = field(default_factory=ExitStack)
    wrote: bool = False

    def watch(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not self.wrote and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.wrote = not any(table in sql for table in PASSING)
            if self.wrote:
                # Written first, so that a crash after the commit cannot lead to a second one.
                self.note("")
        return execute(sql, *rest)

    def note(self, location: str) -> None:
        try:
            self.receipt.parent.mkdir(parents=True, exist_ok=True)
            self.receipt.write_text(f"{self.digest} {location}", "utf-8")
        except OSError as error:
            # Deleting things is how a full disk is mended, so it must still work.
            if not is_disk_full(error):
                raise

    def finish(self, response: HttpResponseBase) -> None:
        """A request that failed or changed nothing may be tried again as it is."""
        if not self.wrote:
            return
        if response.status_code >= 400:
            self.receipt.unlink(missing_ok=True)
            return
        self.note(response.get("Location", ""))
        if isinstance(response, HttpResponse):
            answer = Answer(response.status_code, response.content, dict(response.headers), deepcopy(response.cookies))
            with _answers_lock, suppress(ValueError):  # too large to keep
                _answers[self.digest] = answer
        if self.digest.startswith("00"):
            _drop_old_receipts(self.receipt.parent)


class KeepAnswers:
    """The outer half, which stands above every middleware that sets a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if sending := request.META.pop("animayhem.sending", None):
            with sending.held:
                sending.finish(response)
        return response


class AnswerRepeats(MiddlewareMixin):
    """The inner half, which a request reaches only after the CSRF and sign-in checks."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method != "POST" or not (sender := _sender(request)):
            return None
        sending = Sending(Path(settings.CACHE_DIR, "receipts", sender), _digest(request, sender))
        request.META["animayhem.sending"] = sending
        try:
            # Senders share 4,096 locks, so that lock files cannot pile up.
            sending.held.enter_context(FileLock(lock_file(f"sending/{sender[:3]}"), timeout=SECONDS_TO_WAIT))
        except Timeout:
            return refusal(request, 409, "That is still being done", "Wait a little, then reload.", icon="refresh")
        except OSError as error:
            if not is_disk_full(error):
                raise
        with suppress(FileNotFoundError):
            digest, _, location = sending.receipt.read_text("utf-8").partition(" ")
            if digest == sending.digest:
                return _answer_again(request, digest, location)
        sending.held.enter_context(connection.execute_wrapper(sending.watch))
        return None


def _sender(request: HttpRequest) -> str:
    """Names the page or the deed that a request comes from. It is empty for a request that names neither."""
    name = request.headers.get("Idempotency-Key", "")
    if not (name or request.path.startswith("/api/") or HtmxDetails(request)):
        token = request.POST.get("csrfmiddlewaretoken", "")
        name = token if len(token) == CSRF_TOKEN_LENGTH else ""
    who = request.user.pk, request.headers.get("Authorization"), request.META.get("CSRF_COOKIE")
    return name and salted_hmac(__name__, ascii((name, who)), algorithm="sha256").hexdigest()


def _digest(request: HttpRequest, sender: str) -> str:
    """Stands for all that the request says. It is keyed, since a form may hold a password."""
    said: list[object] = [sender, request.get_full_path()]
    if request.content_type in FORM_TYPES:
        said += sorted(request.POST.lists())
        for name, uploads in request.FILES.lists():
            for upload in uploads:
                content = hashlib.sha256()
                for chunk in upload.chunks():
                    content.update(chunk)
                upload.seek(0)
                said += [name, upload.name, content.digest()]
    else:
        said.append(hashlib.sha256(request.body).digest())
    return salted_hmac(__name__, ascii(said), algorithm="sha256").hexdigest()


def _answer_again(request: HttpRequest, digest: str, location: str) -> HttpResponse:
    with _answers_lock:
        answer = _answers.get(digest)
    if answer:
        response = HttpResponse(answer.content, status=answer.status, headers=answer.headers)
        response.cookies = deepcopy(answer.cookies)
        return response
    if "Idempotency-Key" in request.headers:
        return refusal(request, 409, "That had been sent already", "It was not done again. Reload to see the result.")
    messages.info(request, "That had been sent already, so it was not done again.")
    came_from = request.headers.get("Referer", "")
    return redirect(location or (came_from if url_has_allowed_host_and_scheme(came_from, request.get_host()) else "/"))


def _drop_old_receipts(folder: Path) -> None:
    for receipt in folder.iterdir():
        with suppress(FileNotFoundError):
            if time.time() - receipt.stat().st_mtime > RECEIPT_SECONDS:
                receipt.unlink()
