from django.urls import path

from .views import steps

app_name = "holdings"
urlpatterns = [
    path("collection/cards/<str:card_id>/step/", steps.step, name="step"),
]
