from rest_framework.routers import SimpleRouter

from .goals import GoalViewSet
from .holdings import ChangeViewSet, HoldingViewSet, PlaceViewSet
from .lists import ListsViewSet, SharedViewSet, ShareViewSet

router = SimpleRouter()
router.register("holdings", HoldingViewSet, basename="holding")
router.register("places", PlaceViewSet, basename="place")
router.register("changes", ChangeViewSet, basename="change")
router.register("collection", ListsViewSet, basename="collection")
router.register("goals", GoalViewSet, basename="goal")
router.register("shares", ShareViewSet, basename="share")
router.register("shared", SharedViewSet, basename="shared")

app_name = "holdings-api"
urlpatterns = router.urls
