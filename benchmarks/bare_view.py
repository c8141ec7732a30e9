"""The site's routes, with the yardstick for a tap in front of them."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from collection.throttle.models import Attempt
from config.urls import urlpatterns as site


@csrf_exempt
@login_not_required
def insert(request: HttpRequest) -> HttpResponse:
    Attempt.objects.create(key="bare", expires=timezone.now())
    return HttpResponse("saved")


urlpatterns = [path("bare/", insert), *site]
