from django.urls import include, path

from companion.history.api import views

history = [
    path("results/", views.Results.as_view()),
    path("results/<int:id>/", views.OneResult.as_view()),
    path("results/<int:id>/rematch/", views.ResultRematch.as_view()),
    path("players/", views.Players.as_view()),
    path("cards/<str:card>/", views.CardFigures.as_view()),
    path("import/", views.Import.as_view()),
]
one_game = [
    path("turns/", views.Turns.as_view()),
    path("turns/<int:turn>/", views.OneTurn.as_view()),
    path("file/", views.File.as_view()),
    path("rematch/", views.Rematch.as_view()),
]

urlpatterns = [path("history/", include(history)), path("history/games/<int:id>/", include(one_game))]
