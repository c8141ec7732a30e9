from django.urls import path

from companion.history.views import figures, games, logged

app_name = "history"
urlpatterns = [
    path("history/", figures.past_games, name="list"),
    path("history/players/", figures.players, name="players"),
    # A name may hold anything, dots and slashes too, so it travels as a query.
    path("history/player/", figures.player, name="player"),
    path("history/cards/<str:card_id>/", figures.card, name="card"),
    path("history/import/", games.import_game, name="import"),
    path("history/<int:game_id>/", games.game, name="game"),
    path("history/<int:game_id>/export/", games.export, name="export"),
    path("history/<int:game_id>/rematch/", games.play_again, name="rematch"),
    path("history/<int:game_id>/delete/", games.delete, name="delete"),
    path("history/logged/new/", logged.edit, name="log"),
    path("history/logged/<int:result_id>/", logged.edit, name="logged"),
    path("history/logged/<int:result_id>/rematch/", logged.play_again, name="logged-rematch"),
    path("history/logged/<int:result_id>/delete/", logged.delete, name="logged-delete"),
]
