from django.urls import path

from companion.setups.views import deal, opening, parties, setup, shapes, trying

app_name = "setups"
urlpatterns = [
    path("setups/", deal.deal, name="deal"),
    path("setups/preview/", deal.preview, name="preview"),
    path("setups/today/", trying.today, name="today"),
    path("setups/saved/", deal.saved_setups, name="saved"),
    path("setups/presets/<int:pk>/delete/", deal.delete_preset, name="delete-preset"),
    path("setups/shapes/new/", shapes.edit, name="new-shape"),
    path("setups/shapes/check/", shapes.check, name="check-shape"),
    path("setups/shapes/<int:pk>/", shapes.edit, name="shape"),
    path("setups/shapes/<int:pk>/delete/", shapes.delete, name="delete-shape"),
    path("setups/parties/", parties.saved, name="parties"),
    path("setups/parties/new/", parties.edit, name="new-party"),
    path("setups/parties/sheet/", parties.sheet, name="party-sheet"),
    path("setups/parties/recruits/", parties.recruits, name="recruits"),
    path("setups/parties/<int:pk>/", parties.edit, name="party"),
    path("setups/parties/<int:pk>/delete/", parties.delete, name="delete-party"),
    path("setups/<int:pk>/", setup.show, name="setup"),
    path("setups/<int:pk>/open/", opening.open_anyway, name="open"),
    path("setups/<int:pk>/amend/", setup.amend, name="amend"),
    path("setups/<int:pk>/tick/", setup.tick, name="tick"),
    path("setups/<int:pk>/swap/", setup.swap, name="swap"),
    path("setups/<int:pk>/even/", setup.even, name="even"),
    path("setups/<int:pk>/rating/", trying.rating, name="rating"),
    path("setups/<int:pk>/piles/", setup.piles, name="piles"),
    path("setups/<int:pk>/put-back/", setup.put_back, name="put-back"),
    path("setups/<int:pk>/a4.pdf", setup.pdf, {"paper": "a4"}, name="a4"),
    path("setups/<int:pk>/letter.pdf", setup.pdf, {"paper": "letter"}, name="letter"),
    path("setups/<int:pk>/again/", setup.deal_again, name="again"),
    path("setups/<int:pk>/reshuffle/", setup.reshuffle, name="reshuffle"),
    path("setups/<int:pk>/delete/", setup.delete, name="delete"),
]
