from rest_framework.routers import SimpleRouter

from .views import ImportViewSet, ListFileViewSet

router = SimpleRouter()
router.register("imports", ImportViewSet, basename="import")
router.register("collection", ListFileViewSet, basename="collection")

app_name = "imports-api"
urlpatterns = router.urls
