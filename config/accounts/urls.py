from django.contrib.auth.views import LogoutView
from django.urls import path

from config.accounts.views import signing_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("invitation/<slug:key>/", signing_in.accept_invitation, name="invitation"),
]
