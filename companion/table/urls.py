from django.urls import path

from companion.table import views

app_name = "table"
urlpatterns = [
    path("games/<int:game_id>/", views.play, name="play"),
]
