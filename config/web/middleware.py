"""What every request and response passes through, beyond Django's own middleware."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/html", "text/css", "text/javascript", "application/json", "image/svg+xml")


class CompressText(GZipMiddleware):
    """Compresses pages and scripts. Pictures gain nothing, and a live stream would be held back."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response
