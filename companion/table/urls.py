from django.urls import path

from companion.table import views, watch

app_name = "table"
urlpatterns = [
    path("games/<int:game_id>/", views.play, name="play"),
    path("games/<int:game_id>/next/", views.onward, name="next"),
    path("games/<int:game_id>/watch/", watch.watch, name="watch"),
    path("games/<int:game_id>/watch/invitation/", watch.invitation, name="watch-invitation"),
]
