"""The site's routes, and three that show how the server itself behaves."""

import asyncio

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from config.urls import *  # noqa: F403
from config.urls import urlpatterns


@login_not_required
def endless(request):
    async def events():
        yield b"data: hello\n\n"
        await asyncio.Event().wait()

    return StreamingHttpResponse(events(), content_type="text/event-stream")


@login_not_required
def address(request):
    return HttpResponse(request.META["REMOTE_ADDR"])


def fault(request):
    raise RuntimeError("a fault, on purpose")


urlpatterns = [*urlpatterns, *(path(f"test/{view.__name__}/", view) for view in (endless, address, fault))]
