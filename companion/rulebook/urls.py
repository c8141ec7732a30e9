from django.urls import path

from companion.rulebook import views

app_name = "rulebook"
urlpatterns = [
    path("rules/", views.reference, name="reference"),
    path("rules/fragment/", views.fragment, name="fragment"),
]
