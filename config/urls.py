from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import TemplateView

from config import views
from config.api.schema import SchemaView
from config.backups import views as backups
from config.backups.api import Backups
from config.web import errors

APPS = [app for app in settings.PROJECT_APPS if app not in ("config", "collection.throttle")]

api: list[URLPattern | URLResolver] = [
    # The games come first, so that a tap is matched soonest.
    *(path("", include(f"{app}.api.urls")) for app in reversed(APPS)),
    path("backups/", Backups.as_view({"get": "list", "post": "create"})),
    path("backups/<str:name>/", Backups.as_view({"get": "retrieve"})),
    path("schema/", SchemaView.as_view(), name="api-schema"),
    path("", TemplateView.as_view(template_name="site/api_reference.html"), name="api-reference"),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("", views.home, name="home"),
    path("secure/", views.secure, name="secure"),
    path("healthz", views.health, name="health"),
    path("favicon.ico", views.favicon),
    path("settings/backups/", backups.backup_list, name="backups"),
    path("settings/backups/<str:name>", backups.download, name="backup"),
    *(path("", include(f"{app}.urls")) for app in APPS),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
