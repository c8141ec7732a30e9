"""Back shows a page as it is now. `js/freshness.js` does the browser's part."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class AlwaysFresh(MiddlewareMixin):
    """On Back, a browser shows any page that it was allowed to store, however old."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # The answer to a POST is left alone, or Back to a refused form would be an error page.
        if request.method == "GET" and response.get("Content-Type", "").startswith(("text/html", "application/json")):
            response.headers.setdefault("Cache-Control", "no-store")
        return response
