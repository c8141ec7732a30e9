from django.urls import path

from collection.catalogue.views import browsing, editing, effects, welcome

app_name = "catalogue"
urlpatterns = [
    path("welcome/", welcome.welcome, name="welcome"),
    path("catalogue/download/", welcome.download, name="download"),
    path("catalogue/upload/", welcome.upload, name="upload"),
    path("catalogue/demo/", welcome.demo, name="demo"),
    path("catalogue/demo/remove/", welcome.remove_demo, name="remove_demo"),
    path("catalogue/new-card/", editing.new_card, name="new_card"),
    path("cards/", browsing.cards, name="cards"),
    path("cards/<str:card_id>/", browsing.card, name="card"),
    path("cards/<str:card_id>/face.jpg", browsing.face, name="face"),
    path("cards/<str:card_id>/thumbnail.jpg", browsing.face, {"small": True}, name="thumbnail"),
    path("cards/<str:card_id>/edit/", editing.edit, name="edit"),
    path("cards/<str:card_id>/restate/", editing.restate, name="restate"),
    path("cards/<str:card_id>/scan/", editing.scan, name="scan"),
    path("cards/<str:card_id>/scan/remove/", editing.remove_scan, name="remove_scan"),
    path("cards/<str:card_id>/reset/", editing.reset, name="reset"),
    path("cards/<str:card_id>/delete/", editing.delete, name="delete"),
    path("cards/<str:card_id>/effects/", effects.overview, name="effects"),
    path("cards/<str:card_id>/effects/<str:spot>/", effects.piece, name="effect"),
    path("cards/<str:card_id>/effects/<str:spot>/remove/", effects.remove, name="remove_effect"),
]
