from django.urls import include, path

from companion.games.api import cards, games, photos, seats, ways_out

one_game = [
    path("commands/", games.Commands.as_view()),
    path("", games.OneGame.as_view()),
    path("stream/", games.Events.as_view()),
    path("preview/", games.Preview.as_view()),
    path("scramble/", games.ScramblePlan.as_view()),
    path("actions/", games.Actions.as_view()),
    path("ways-out/", ways_out.WaysOut.as_view()),
    path("history/", games.History.as_view()),
    path("suggestions/", cards.Suggestions.as_view()),
    path("cards/<path:card>/", cards.LookUp.as_view()),
    path("faces/<path:card>/", cards.Face.as_view(), name="game-face"),
    path("photos/", photos.Photos.as_view()),
    path("photos/<str:ticket>/", photos.Photo.as_view()),
    path("frames/", photos.Frames.as_view()),
    path("frames/<str:ticket>/", photos.Frame.as_view()),
    path("seats/", seats.Seats.as_view()),
    path("invitation/", seats.Invitation.as_view()),
    path("phones/<int:phone>/", seats.OnePhone.as_view()),
]

urlpatterns = [
    path("games/<int:id>/", include(one_game)),
    path("games/", games.Games.as_view()),
    path("join/", seats.Join.as_view()),
]
