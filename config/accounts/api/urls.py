from django.urls import path
from rest_framework.routers import SimpleRouter

from config.accounts.api import views

router = SimpleRouter()
router.register("tokens", views.Tokens, basename="api-token")
router.register("invitations", views.Invitations, basename="api-invitation")
router.register("members", views.Members, basename="api-member")

urlpatterns = [
    path("me/", views.Me.as_view({"get": "show"})),
    path("me/password/", views.Me.as_view({"post": "password"})),
    path("me/export/", views.Me.as_view({"get": "export"})),
    path("me/erase/", views.Me.as_view({"post": "erase"})),
    *router.urls,
]
