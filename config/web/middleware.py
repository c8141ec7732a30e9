"""What every request and response passes through, beyond Django's own middleware."""

import logging
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from collection.disk import DISK_FULL, is_disk_full
from config.web.errors import not_found, refusal

logger = logging.getLogger(__name__)

TEXT_TYPES = ("text/html", "application/json", "image/svg+xml")


class CompressText(GZipMiddleware):
    """Compresses pages and JSON. Pictures gain nothing, and a live stream would be held back."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if not (htmx := HtmxDetails(request)):
            return super().handle_no_permission(request, view_func)
        # htmx would follow a redirect, and put the sign-in page inside the present one.
        back = urlsplit((htmx.current_url or "/").replace("[", "").replace("]", "")).path
        return HttpResponseClientRedirect(f"{settings.LOGIN_URL}?{urlencode({'next': back})}")


class PlainRefusals(MiddlewareMixin):
    """Answers in plain words for what no view could help: text that cannot be stored, or storage that fails."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # The API's parsers and serializers see to its bodies.
        sent = [request.GET] if request.path.startswith("/api/") else [request.GET, request.POST]
        texts = [request.path, *(text for part in sent for name, values in part.lists() for text in (name, *values))]
        if any("\0" in text for text in texts):
            return refusal(request, 400, "That text cannot be used", "It holds a NUL character.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ObjectDoesNotExist):
            return not_found(request)
        if isinstance(error, MemoryError):
            logger.error("A request ran out of memory", exc_info=error)
            return refusal(request, 503, "The computer is short of memory", "Close another program, then try again.")
        if is_disk_full(error):
            logger.error("The disk is full: %s", error)
            return refusal(request, 507, "That was not saved", f"{DISK_FULL} Free some space and try again.")
        if isinstance(error, OperationalError):
            logger.error("The database cannot be used", exc_info=error)
            return refusal(request, 503, "The database is not answering", "That was not saved. Try again in a moment.")
        return None
