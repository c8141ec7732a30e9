from rest_framework.routers import SimpleRouter

from collection.catalogue.api.views import CardViewSet, CatalogueViewSet

router = SimpleRouter()
router.register("cards", CardViewSet, basename="card")
router.register("catalogue", CatalogueViewSet, basename="catalogue")

app_name = "catalogue-api"
urlpatterns = router.urls
