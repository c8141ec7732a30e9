from django.urls import path

from companion.games.views import games, hosting, joining

app_name = "games"
urlpatterns = [
    path("games/", games.game_list, name="list"),
    path("games/new/", games.new_game, name="new"),
    path("games/practice/", games.practice, name="practice"),
    path("games/from-setup/<int:setup_id>/", games.from_setup, name="from-setup"),
    path("games/<int:game_id>/seats/", joining.seats, name="seats"),
    path("games/<int:game_id>/seats/waiting/", joining.waiting, name="waiting"),
    path("games/<int:game_id>/host/", hosting.host, name="host"),
    path("games/<int:game_id>/phones/", hosting.phones, name="phones"),
    path("games/<int:game_id>/phones/<int:phone_id>/answer/", hosting.answer, name="answer"),
    path("games/<int:game_id>/phones/<int:phone_id>/remove/", hosting.remove, name="remove"),
    path("games/<int:game_id>/code/", hosting.change_code, name="change-code"),
    path("games/<int:game_id>/rename/", hosting.rename, name="rename"),
    path("games/<int:game_id>/delete/", hosting.delete, name="delete"),
    path("join/", joining.enter_code, name="join"),
    path("join/<str:code>/", joining.by_link, name="join-by-link"),
]
