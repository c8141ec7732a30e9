from django.urls import path

from companion.rulebook.api import views

urlpatterns = [
    path("rules/", views.Reference.as_view()),
    path("rules/<str:id>/", views.OneRule.as_view()),
]
