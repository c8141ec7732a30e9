from django.urls import path

from companion.computers.api import views

urlpatterns = [
    path("games/on-screen/", views.OnScreen.as_view()),
    path("games/<int:id>/hint/", views.Hint.as_view()),
    path("games/<int:id>/go-on/", views.GoOn.as_view()),
]
