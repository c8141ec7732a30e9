"""Error pages. Scripts and htmx get the same words as JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails


def refusal(request: HttpRequest, status: int, title: str, text: str, icon: str = "warning") -> HttpResponse:
    if request.path.startswith("/api/") or HtmxDetails(request):
        return JsonResponse({"detail": f"{title}. {text}"}, status=status)
    context = {"status": status, "title": title, "text": text, "icon": icon}
    if status >= 500 or not hasattr(request, "user"):
        # Without the request, nothing on the page can ask the database who is signed in.
        return HttpResponse(render_to_string("errors/error.html", context), status=status)
    return render(request, "errors/error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return refusal(request, 400, "The site cannot read that request", "Check the address, then try again.")


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    reason = str(exception or "") or "Your account may not do this."
    return refusal(request, 403, "That is not open to you", reason, icon="lock")


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and try again. The site needs cookies."
    return refusal(request, 403, "That page had gone stale", advice, icon="refresh")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = "The address may be mistyped, or what was here is gone or belongs to another member."
    return refusal(request, 404, "Nothing is under this pile", advice, icon="search")


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "What you had saved is safe. Try again. If it keeps happening, logs/site.log in the data folder says why."
    return refusal(request, 500, "A Major Disaster struck", advice, icon="disaster")
