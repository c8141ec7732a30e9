from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from config import views

APPS = [
    "config.accounts",
    "collection.jobs",
    "collection.catalogue",
    "collection.holdings",
    "collection.imports",
    "collection.photos",
    "companion.setups",
    "companion.games",
    "companion.table",
    "companion.history",
]

urlpatterns = [
    *(path("api/v1/", include(f"{app}.api.urls")) for app in reversed(APPS)),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    *(path("", include(f"{app}.urls")) for app in APPS),
]
